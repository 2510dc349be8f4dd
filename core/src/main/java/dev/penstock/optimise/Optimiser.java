package dev.penstock.optimise;

import dev.penstock.dialect.Dialect;
import dev.penstock.tree.Check;
import dev.penstock.tree.Input;
import dev.penstock.tree.Nodes;
import dev.penstock.tree.Scan;
import dev.penstock.tree.Tree;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.calcite.rel.RelNode;

/**
 * Runs the rules on each tree of a plan, readers before what they read, so that all needs are
 * known.
 */
public final class Optimiser {
  private final Dialect dialect;
  private final boolean improve;
  private final Map<String, Integer> fired = new LinkedHashMap<>();
  private final Inlining inlining;

  /** The optimised trees, and how often each rule changed them. */
  public record Result(Tree tree, Map<String, Integer> rulesFired) {}

  private Optimiser(Tree tree, Dialect dialect, boolean improve) {
    this.dialect = dialect;
    this.improve = improve;
    this.inlining = new Inlining(tree);
  }

  /**
   * Optimises a plan.
   *
   * @param improve false to apply only what the engine cannot do without
   */
  public static Result optimise(Tree tree, Dialect dialect, boolean improve) {
    return new Optimiser(tree, dialect, improve).all(tree);
  }

  private Result all(Tree tree) {
    var needed = new TreeMap<Input, Set<Integer>>(Comparator.comparingLong(Input::sequence));
    List<Check> checks =
        tree.checks().stream().map(check -> check.with(one(check.query(), needed))).toList();
    RelNode query = one(tree.query(), needed);
    var bodies = new HashMap<Input, Tree.Body>();
    while (!needed.isEmpty()) {
      Map.Entry<Input, Set<Integer>> next = needed.pollLastEntry();
      Input input = next.getKey();
      List<Integer> columns = List.copyOf(next.getValue());
      bodies.put(
          input,
          new Tree.Body(
              input.trees().stream()
                  .map(
                      body ->
                          one(
                              input instanceof Input.Shared ? Nodes.pick(body, columns) : body,
                              needed))
                  .toList(),
              columns));
    }
    return new Result(new Tree(checks, query, bodies), Collections.unmodifiableMap(fired));
  }

  private RelNode one(RelNode original, Map<Input, Set<Integer>> needed) {
    RelNode node = inlining.apply(original);
    if (improve) {
      node = prune(Rules.apply(prune(node), this::fire));
    }
    node = ForeignRows.narrow(node, this::fire);
    collect(node, needed);
    return FullJoins.replace(node, dialect, this::fire);
  }

  private RelNode prune(RelNode node) {
    return Pruning.apply(node, this::fire);
  }

  private static void collect(RelNode node, Map<Input, Set<Integer>> needed) {
    if (node instanceof Scan scan) {
      needed.computeIfAbsent(scan.input(), input -> new TreeSet<>()).addAll(scan.columns());
    }
    node.getInputs().forEach(input -> collect(input, needed));
  }

  private void fire(String rule) {
    fired.merge(rule, 1, Integer::sum);
  }
}
