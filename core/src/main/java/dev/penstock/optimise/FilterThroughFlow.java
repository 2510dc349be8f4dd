package dev.penstock.optimise;

import dev.penstock.tree.Named;
import dev.penstock.tree.Nodes;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.logical.LogicalFilter;

/** Moves a filter into a named flow that has no other reader. */
final class FilterThroughFlow extends OwnRule {
  FilterThroughFlow() {
    super(LogicalFilter.class, Named.class);
  }

  @Override
  public void onMatch(RelOptRuleCall call) {
    LogicalFilter filter = call.rel(0);
    Named flow = call.rel(1);
    call.transformTo(new Named(flow.name(), Nodes.filter(flow.getInput(), filter.getCondition())));
  }
}
