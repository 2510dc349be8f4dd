package dev.penstock.explain;

import dev.penstock.plan.Step;
import dev.penstock.type.Column;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/**
 * What a plan means and how it runs.
 *
 * @param dialect the engine that it is compiled for
 * @param steps every step that the result needs, each after those that it reads
 * @param before the trees as written: shared flows and checks, and last the result
 * @param after the same after the rules
 * @param rules how often each rule changed a tree
 * @param statements what runs, in order, with values as literals
 * @param notes costs that the SQL does not show
 * @param lineage for each column of the result, the source columns that its values come from
 * @param enginePlan the engine's own plan of the query, with measurements; empty unless analysed
 */
public record Explanation(
    String dialect,
    List<StepSummary> steps,
    List<Node> before,
    List<Node> after,
    Map<String, Integer> rules,
    List<SqlText> statements,
    List<String> notes,
    Map<String, List<String>> lineage,
    String enginePlan) {
  /**
   * A step.
   *
   * @param flow the name of its flow; empty for the one that runs
   * @param number its place in that flow, from 1
   * @param step what the plan says
   * @param columns what it gives
   * @param rows how many rows it gives; present only when analysed
   */
  public record StepSummary(
      String flow, int number, Step step, List<Column> columns, OptionalLong rows) {
    /** Returns the step's name in a plan file. */
    public String keyword() {
      return step.keyword();
    }
  }

  /** An operator, such as {@code filter amount > 100}, and what it reads. */
  public record Node(String label, List<Node> inputs) {}

  /** A statement and what it is for. The text is empty for work that is done in Java. */
  public record SqlText(String purpose, String sql) {}
}
