package dev.penstock.optimise;

import java.util.Collections;
import java.util.function.Consumer;
import java.util.IdentityHashMap;
import org.apache.calcite.rel.core.JoinRelType;
import dev.penstock.tree.Keys;
import java.util.List;
import org.apache.calcite.rel.logical.LogicalJoin;
import dev.penstock.tree.Nodes;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import java.util.Set;
import org.apache.calcite.sql.SqlKind;

/**
 * Orders joins for an engine that can only look rows up: the most selective side leads, indexes
 * serve the rest where they can, and what has to be staged is small.
 */
record JoinOrder(Estimates estimates) implements Rewrite {
  /** The guesses are rough, so the order that was written stands unless another is well ahead. */
  private static final double AHEAD = 0.75;

  @Override
  public Optional<RelNode> of(RelNode node) {
    if (!(node instanceof LogicalJoin && estimates.work(node) >= Estimates.LARGE * JoinCosts.STORE)) {
      return Optional.empty();
    }
    JoinChain chain = withSemiJoinsFreed(JoinChain.of(node));
    JoinCosts.Order best = new JoinCosts(chain, estimates).cheapest();
    return chain.links().size() > 1 && best.size().work() < AHEAD * estimates.work(node)
        ? Optional.of(
            new JoinChain(best.links(), chain.conditions(), chain.outputs())
                .tree(chain.outputs(), Nodes.names(node)))
        : Optional.empty();
  }

  /** A chain is ordered once, as a whole. */
  @Override
  public RelNode everywhere(RelNode node, Consumer<String> fired) {
    if (!(node instanceof LogicalJoin) || JoinChain.of(node).links().size() == 1) {
      return Nodes.mapInputs(node, input -> everywhere(input, fired));
    }
    Set<RelNode> links = Collections.newSetFromMap(new IdentityHashMap<>());
    JoinChain.of(node).links().forEach(link -> links.add(link.node()));
    Optional<RelNode> better = of(node);
    better.ifPresent(unused -> fired.accept("JoinOrder"));
    return insideLinks(better.orElse(node), links, fired);
  }

  private RelNode insideLinks(RelNode node, Set<RelNode> links, Consumer<String> fired) {
    return links.contains(node)
        ? everywhere(node, fired)
        : Nodes.mapInputs(node, input -> insideLinks(input, links, fired));
  }

  /** A semi join that matches at most once is an inner join, which may come first. */
  private static JoinChain withSemiJoinsFreed(JoinChain written) {
    JoinChain chain = written;
    for (JoinChain.Link link : written.links()) {
      List<RexNode> keys =
          link.on().stream()
              .filter(term -> term.isA(SqlKind.EQUALS))
              .flatMap(term -> link.key(term).stream())
              .map(JoinChain.Key::own)
              .toList();
      if (link.type() == JoinRelType.SEMI && Keys.areUnique(link.node(), link.plain(keys))) {
        var inner = new JoinChain.Link(link.node(), link.offset(), JoinRelType.INNER, List.of());
        chain =
            new JoinChain(
                chain.with(link, inner).links(),
                JoinChain.concat(chain.conditions(), link.on()),
                chain.outputs());
      }
    }
    return chain;
  }
}
