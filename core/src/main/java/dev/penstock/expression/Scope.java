package dev.penstock.expression;

import static java.util.Objects.requireNonNull;

import dev.penstock.error.PlanException;
import dev.penstock.schema.NameMatch;
import dev.penstock.tree.OrderKey;
import dev.penstock.tree.Rex;
import dev.penstock.type.Doubt;
import dev.penstock.type.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** What the names in an expression mean. */
public interface Scope {
  /**
   * Returns the value of a column, or throws with a suggestion. The side is as in {@code left.x}.
   */
  RexNode column(@Nullable String side, String name);

  /** Returns the original text of a column's cells that did not convert; NULL for the others. */
  default RexNode mark(RexNode column) {
    return Rex.constant(null, Type.TEXT);
  }

  /** Returns the name of the column that an expression is, for a message. */
  default Optional<String> nameOf(RexNode column) {
    return Optional.empty();
  }

  /** Returns why a file's column was left as text, if it looks like dates or numbers. */
  default Optional<Doubt> doubt(RexNode column) {
    return Optional.empty();
  }

  /** Returns the order of the rows, as far as earlier steps have set one. */
  default List<OrderKey> order() {
    return List.of();
  }

  /** Returns where aggregates go, if they are allowed here. */
  default Optional<Grouping> grouping() {
    return Optional.empty();
  }

  /** Returns a scope of these values alone. */
  static Scope of(Map<String, RexNode> values) {
    List<String> names = values.keySet().stream().sorted().toList();
    return (side, name) -> requireNonNull(values.get(names.get(position(side, name, names))));
  }

  /** Returns the position of a column that is written with no side. */
  static int position(@Nullable String side, String name, List<String> names) {
    if (side != null) {
      throw new PlanException(
          "only a join's condition can say "
              + side
              + "."
              + name
              + ". A name with a dot goes in double quotes.");
    }
    int position = NameMatch.indexOf(name, names, "column");
    if (position < 0) {
      throw NameMatch.missing(name, names, "column");
    }
    return position;
  }
}
