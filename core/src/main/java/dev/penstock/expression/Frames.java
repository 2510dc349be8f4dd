package dev.penstock.expression;

import dev.penstock.error.PlanException;
import dev.penstock.tree.Folding;
import dev.penstock.tree.OrderKey;
import dev.penstock.tree.Rex;
import dev.penstock.tree.WindowSpec;
import dev.penstock.type.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexWindowBound;
import org.apache.calcite.rex.RexWindowBounds;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlWindow;

/** Reads the frame of a window. */
final class Frames {
  private Frames() {}

  static WindowSpec of(Typer typer, SqlWindow node, List<RexNode> partition, List<OrderKey> order) {
    SqlNode lower = node.getLowerBound();
    if (lower == null) {
      return WindowSpec.of(partition, order);
    }
    if (!SqlWindow.isExcludeNoOthers(node.getExclude())) {
      throw new PlanException("a frame cannot exclude rows.");
    }
    SqlNode upper = node.getUpperBound();
    RexWindowBound from = bound(typer, lower, node.isRows());
    RexWindowBound to =
        upper == null ? RexWindowBounds.CURRENT_ROW : bound(typer, upper, node.isRows());
    if (from.isUnboundedFollowing() || to.isUnboundedPreceding() || position(from) > position(to)) {
      throw new PlanException("this frame ends before it starts.");
    }
    boolean valueRange = !node.isRows() && (from.getOffset() != null || to.getOffset() != null);
    if (valueRange
        && (order.size() != 1
            || !(Rex.type(order.get(0).value()).isNumber()
                || Rex.type(order.get(0).value()).isDated()))) {
      throw new PlanException(
          "a range with a distance needs exactly one order key, a number or a date.");
    }
    if (!valueRange || Rex.type(order.get(0).value()).isNumber()) {
      return new WindowSpec(partition, order, node.isRows(), from, to);
    }
    // Engines differ on intervals in frames, so dates are ordered as seconds, times as millionths.
    OrderKey key = order.get(0);
    if (Stream.of(lower, upper)
        .anyMatch(
            edge ->
                edge instanceof SqlCall call
                    && Interval.of(typer.parsed(), call.operand(0)).isEmpty())) {
      throw new PlanException(
          "a range over dates takes an interval, as in range interval '7' day preceding.");
    }
    boolean date = Rex.type(key.value()).is(Type.Kind.DATE);
    RexNode number =
        typer
            .semantics()
            .formula(
                date ? "epoch(t)" : "epoch(t) * 1000000 + microsecond(t)",
                Map.of("t", key.value()));
    long perSecond = date ? 1 : 1_000_000;
    return new WindowSpec(
        partition, List.of(key.on(number)), false, scaled(from, perSecond), scaled(to, perSecond));
  }

  private static RexWindowBound scaled(RexWindowBound bound, long factor) {
    if (bound.getOffset() == null) {
      return bound;
    }
    RexNode distance = Rex.constant(Math.abs(position(bound)) * factor);
    return bound.isPreceding()
        ? RexWindowBounds.preceding(distance)
        : RexWindowBounds.following(distance);
  }

  private static long position(RexWindowBound bound) {
    RexNode offset = bound.getOffset();
    long distance =
        bound.isUnbounded()
            ? Long.MAX_VALUE
            : offset == null ? 0 : (Long) Rex.value(offset).orElseThrow();
    return bound.isPreceding() ? -distance : distance;
  }

  private static RexWindowBound bound(Typer typer, SqlNode node, boolean rows) {
    if (!(node instanceof SqlCall call)) {
      return RexWindowBounds.create(node, null);
    }
    Optional<Interval> interval =
        Interval.of(typer.parsed(), call.operand(0)).filter(span -> span.months() == 0 && !rows);
    RexNode distance =
        interval
            .map(span -> Rex.constant(span.seconds()))
            .orElseGet(() -> Folding.fold(typer.type(call.operand(0))));
    if (Rex.value(distance)
        .filter(value -> value instanceof Long n && n >= 0 && n <= Integer.MAX_VALUE)
        .isEmpty()) {
      throw new PlanException(
          "the distance of a frame is a whole number that is not negative, or an interval of days"
              + " or less.");
    }
    return call.getKind() == SqlKind.PRECEDING
        ? RexWindowBounds.preceding(distance)
        : RexWindowBounds.following(distance);
  }
}
