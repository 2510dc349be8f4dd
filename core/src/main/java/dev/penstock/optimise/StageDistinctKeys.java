package dev.penstock.optimise;

import dev.penstock.tree.JoinKey;
import dev.penstock.tree.Keys;
import java.util.List;
import org.apache.calcite.rel.logical.LogicalJoin;
import dev.penstock.tree.Nodes;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import dev.penstock.tree.Rex;
import org.apache.calcite.rex.RexNode;
import dev.penstock.tree.RowWise;
import java.util.Set;

/** Gives a semi or an anti join each key once, where its right side would be staged. */
record StageDistinctKeys(Estimates estimates) implements Rewrite {
  @Override
  public Optional<RelNode> of(RelNode node) {
    if (!(node instanceof LogicalJoin join) || join.getJoinType().projectsRight()) {
      return Optional.empty();
    }
    RelNode right = join.getRight();
    int width = Nodes.width(join.getLeft());
    List<RexNode> fields = Rex.fields(right);
    List<RexNode> keys =
        JoinKey.all(join.getCondition(), width).stream()
            .map(key -> Rex.move(key.right(), field -> field - width))
            .toList();
    boolean repeatsStagedKeys =
        !fields.isEmpty()
            && keys.containsAll(fields)
            && keys.stream().noneMatch(key -> RowWise.isIndexed(right, key))
            && !Keys.areUnique(right, Set.copyOf(JoinChain.read(fields).asList()));
    return repeatsStagedKeys && estimates.rows(right) >= Estimates.LARGE
        ? Optional.of(
            Nodes.join(
                join.getLeft(),
                Nodes.aggregate(right, fields, List.of(), Nodes.names(right)),
                join.getCondition(),
                join.getJoinType()))
        : Optional.empty();
  }
}
