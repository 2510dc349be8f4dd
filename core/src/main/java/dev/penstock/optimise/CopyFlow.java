package dev.penstock.optimise;

import dev.penstock.dialect.Dialect;
import dev.penstock.dialect.Feature;
import dev.penstock.tree.Input;
import org.apache.calcite.rel.logical.LogicalFilter;
import dev.penstock.tree.Named;
import dev.penstock.tree.Nodes;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import dev.penstock.tree.Scan;
import java.util.function.UnaryOperator;

/**
 * Gives a reader its own copy of a flow that others read too, when computing its rows afresh, with
 * its filter inside, costs less than keeping the flow's rows and reading them back.
 */
record CopyFlow(Estimates estimates, Dialect dialect, UnaryOperator<RelNode> simplify)
    implements Rewrite {
  @Override
  public Optional<RelNode> of(RelNode node) {
    RelNode read = node instanceof LogicalFilter filter ? filter.getInput() : node;
    if (!(read instanceof Scan scan
        && scan.input() instanceof Input.Shared flow
        && flow.keep() == Input.Shared.Keep.IF_REPEATED
        && flow.matched().isEmpty()
        && estimates.rows(scan) >= Estimates.LARGE)) {
      return Optional.empty();
    }
    RelNode own = Nodes.pick(new Named(flow.name(), flow.trees().get(0)), scan.columns());
    RelNode copy =
        simplify.apply(
            node instanceof LogicalFilter filter ? Nodes.filter(own, filter.getCondition()) : own);
    double keeping = dialect.has(Feature.RECOMPUTES_CTE) ? JoinCosts.STORE / 2 : 4;
    return Repeatable.is(copy) && estimates.work(copy) <= keeping * estimates.rows(scan)
        ? Optional.of(copy)
        : Optional.empty();
  }
}
