package dev.penstock.cli.report;

import static java.util.stream.Collectors.joining;

import dev.penstock.cli.output.Printable;
import dev.penstock.explain.Explanation;
import dev.penstock.explain.Explanation.Node;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;

/** An explanation as one page, which runs no script and fetches nothing. */
final class HtmlReport {
  private static final String PAGE =
      """
      <!doctype html>
      <html lang="en">
      <meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
      <meta name="viewport" content="width=device-width">
      <title>%1$s</title>
      <style>
      :root { color-scheme: light dark; --line: #8896a5; --fill: #8896a518; --accent: #2a86c8 }
      body { font: 15px/1.45 system-ui, sans-serif; margin: 2rem auto; padding: 0 1rem; max-width: 80rem }
      h1, td, li { overflow-wrap: anywhere }
      h2 { font-size: 1.1rem; margin: 1.8rem 0 .6rem }
      pre, td, svg { font: 12px/1.5 ui-monospace, monospace }
      pre { background: var(--fill); padding: 1rem; border-radius: 6px }
      section { overflow-x: auto }
      .pair { display: flex; flex-wrap: wrap; column-gap: 3rem }
      table { border-collapse: collapse }
      th, td { text-align: left; vertical-align: top; padding: .3rem 1.2rem .3rem 0; border-bottom: 1px solid var(--fill) }
      td:first-child { min-width: 9rem }
      section > svg { display: block; margin-bottom: 1.5rem }
      path { fill: none; stroke: var(--line) }
      .box { height: 54px; padding: 5px 9px; border: 1px solid var(--line); border-radius: 6px; background: Canvas }
      .box p { margin: 0; overflow: hidden; overflow-wrap: anywhere; display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 3 }
      .box i { font-style: normal; color: var(--accent) }
      .source { border-color: var(--accent) }
      </style>
      <h1>%1$s</h1>
      %2$s</html>
      """;

  private HtmlReport() {}

  static String of(String title, Explanation explanation) {
    Stream<List<String>> steps =
        Graph.byFlow(explanation.steps()).stream()
            .map(s -> List.of(Wording.title(s), Wording.body(s.step()), Wording.columns(s)));
    Stream<List<String>> lineage =
        explanation.lineage().entrySet().stream()
            .map(column -> List.of(column.getKey(), Wording.origin(column.getValue())));
    return PAGE.formatted(
        escape(title),
        pair(
                section("Flow", Drawing.of(Graph.of(explanation.steps()))),
                section("Lineage", table(List.of("Column", "Comes from"), lineage))
                    + section("Rules fired", list(Wording.rules(explanation))))
            + section("Notes", list(explanation.notes()))
            + pair(
                section("Before the rules", trees(explanation.before())),
                section("After the rules", trees(explanation.after())))
            + section(
                "SQL for " + explanation.dialect(), code(Wording.script(explanation.statements())))
            + section("The engine's plan", code(explanation.enginePlan()))
            + section("Steps", table(List.of("Step", "Says", "Gives"), steps)));
  }

  static String escape(String text) {
    return StringEscapeUtils.escapeXml10(Printable.lines(text));
  }

  private static String section(String heading, String html) {
    return html.isEmpty()
        ? ""
        : "<section><h2>" + escape(heading) + "</h2>\n" + html + "</section>\n";
  }

  private static String pair(String left, String right) {
    return "<div class=\"pair\">\n" + left + "<div>\n" + right + "</div></div>\n";
  }

  private static String trees(List<Node> roots) {
    return roots.stream().map(Graph::of).map(Drawing::of).collect(joining());
  }

  private static String code(String text) {
    return text.isEmpty() ? "" : each("pre", List.of(text));
  }

  private static String list(List<String> items) {
    return items.isEmpty() ? "" : "<ul>" + each("li", items) + "</ul>";
  }

  private static String table(List<String> header, Stream<List<String>> rows) {
    return rows.map(row -> "<tr>" + each("td", row) + "</tr>\n")
        .collect(joining("", "<table><tr>" + each("th", header) + "</tr>\n", "</table>"));
  }

  private static String each(String tag, List<String> texts) {
    return texts.stream()
        .map(text -> "<" + tag + ">" + escape(text) + "</" + tag + ">")
        .collect(joining());
  }
}
