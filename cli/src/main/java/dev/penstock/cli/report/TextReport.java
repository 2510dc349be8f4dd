package dev.penstock.cli.report;

import static java.util.stream.Collectors.joining;

import dev.penstock.cli.output.Printable;
import dev.penstock.explain.Explanation;
import dev.penstock.explain.Explanation.Node;
import dev.penstock.explain.Explanation.StepSummary;
import dev.penstock.type.Column;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** An explanation for a terminal. */
final class TextReport {
  private final StringJoiner sections = new StringJoiner("\n");

  private TextReport() {}

  static String of(Explanation explanation) {
    List<String> rules = Wording.rules(explanation);
    return new TextReport()
        .add("Steps", steps(explanation.steps()))
        .add("Before the rules", trees(explanation.before()))
        .add("Rules fired", rules.isEmpty() ? List.of("none") : rules)
        .add("After the rules", trees(explanation.after()))
        .add(
            "Lineage",
            explanation.lineage().entrySet().stream()
                .map(c -> Printable.line(c.getKey() + " <- " + Wording.origin(c.getValue())))
                .toList())
        .add("Notes", explanation.notes())
        .add(
            "SQL for " + explanation.dialect(),
            Wording.script(explanation.statements()).lines().toList())
        .add("The engine's plan", explanation.enginePlan().lines().toList())
        .sections
        .toString();
  }

  private TextReport add(String heading, List<String> lines) {
    if (!lines.isEmpty()) {
      sections.add(
          lines.stream()
              .map(line -> line.isEmpty() ? "" : "  " + line)
              .collect(joining("\n", heading + "\n", "\n")));
    }
    return this;
  }

  /** Lists the columns only where a step changes them. */
  private static List<String> steps(List<StepSummary> steps) {
    List<String> lines = new ArrayList<>();
    Map<String, List<Column>> columns = new HashMap<>();
    for (StepSummary step : Graph.byFlow(steps)) {
      String rows = step.rows().isPresent() ? "  [" + Wording.rows(step) + "]" : "";
      lines.add(Printable.line(Wording.title(step) + ": " + Wording.body(step.step()) + rows));
      if (!step.columns().equals(columns.put(step.flow(), step.columns()))) {
        lines.add(Printable.line("     -> " + Wording.columns(step)));
      }
    }
    return lines;
  }

  private static List<String> trees(List<Node> roots) {
    List<String> lines = new ArrayList<>();
    roots.forEach(root -> tree(root, "", lines));
    return lines;
  }

  private static void tree(Node node, String indent, List<String> lines) {
    lines.add(indent + Printable.line(node.label()));
    for (Node input : node.inputs()) {
      tree(input, indent + "  ", lines);
    }
  }
}
