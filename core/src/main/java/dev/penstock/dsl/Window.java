package dev.penstock.dsl;

import dev.penstock.error.PlanException;
import java.util.stream.Stream;

/** The rows that a window call sees, for {@link Expr#over}. Immutable. */
public final class Window {
  /** A frame's bound that reaches the end of its partition. */
  public static final long UNBOUNDED = Long.MAX_VALUE;

  private final String partition;
  private final String order;
  private final String frame;

  private Window(String partition, String order, String frame) {
    this.partition = partition;
    this.order = order;
    this.frame = frame;
  }

  /** Returns the window of all rows. */
  public static Window all() {
    return new Window("", "", "");
  }

  /** Returns the window of the rows that share these values. */
  public static Window partitionBy(Expr first, Expr... more) {
    return new Window(
        "partition by " + Expr.list(Stream.concat(Stream.of(first), Stream.of(more))), "", "");
  }

  /** Orders the rows of the window. */
  public Window orderBy(SortKey... keys) {
    return new Window(partition, Expr.orderBy(keys), frame);
  }

  /** Narrows the window to this many rows before and after the current one. */
  public Window rows(long preceding, long following) {
    return new Window(
        partition,
        order,
        " rows between " + bound(preceding, "preceding") + " and " + bound(following, "following"));
  }

  private static String bound(long rows, String side) {
    if (rows < 0) {
      throw new PlanException("a window cannot have " + rows + " rows " + side + ".");
    }
    return rows == 0 ? "current row" : (rows == UNBOUNDED ? "unbounded" : rows) + " " + side;
  }

  @Override
  public String toString() {
    return (partition + order + frame).strip();
  }
}
