package dev.penstock.print;

import dev.penstock.function.Functions;
import dev.penstock.tree.OrderKey;
import dev.penstock.tree.Rex;
import dev.penstock.tree.WindowSpec;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;

/** What an engine with {@link dev.penstock.dialect.Feature#FRAGILE_WINDOWS} needs. */
final class FragileWindows {
  private FragileWindows() {}

  /** Takes a partition's extreme from its first row: the engine would scan it for each row. */
  static List<RexNode> withExtremesSorted(List<RexNode> values) {
    var sorted = new HashMap<RexNode, RexNode>();
    for (RexOver over : Rex.windows(values)) {
      String name = Rex.overload(over.getAggOperator()).name();
      boolean whole =
          over.getWindow().getLowerBound().isUnboundedPreceding()
              && (over.getWindow().getUpperBound().isUnboundedFollowing()
                  || (over.getWindow().orderKeys.isEmpty() && !over.getWindow().isRows()));
      if (whole && Set.of("min", "bool_and", "max", "bool_or").contains(name)) {
        boolean descending = name.equals("max") || name.equals("bool_or");
        var key = new OrderKey(over.getOperands().get(0), descending, OrderKey.Nulls.LAST);
        sorted.put(
            over,
            WindowSpec.of(over.getWindow().partitionKeys, List.of(key))
                .call(
                    Functions.STANDARD.get("first_value(any)"),
                    Rex.type(over),
                    over.getOperands()));
      }
    }
    return values.stream().map(value -> Rex.replace(value, sorted)).toList();
  }

  /** Returns the windows of all but the first two partitions and orders among some values. */
  static List<RexNode> beyondTwoOrders(List<RexNode> values) {
    var byOrder = new LinkedHashMap<List<Object>, Set<RexNode>>();
    for (RexOver over : Rex.windows(values)) {
      List<Object> order = List.of(over.getWindow().partitionKeys, over.getWindow().orderKeys);
      byOrder.computeIfAbsent(order, unused -> new LinkedHashSet<>()).add(over);
    }
    return byOrder.values().stream().skip(2).flatMap(Set::stream).toList();
  }
}
