package dev.penstock.adf;

import static java.util.Objects.requireNonNull;

import dev.penstock.error.Suggestion;
import dev.penstock.plan.Origins;
import dev.penstock.plan.Plan;
import dev.penstock.plan.Step;
import dev.penstock.schema.NameMatch;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** Translates the statements in the order of their data, and decides which streams get a name. */
final class Graph {
  private final Script script;
  private final Context context;
  private final Map<String, Pipe> streams = new HashMap<>();
  private final Map<String, List<Step>> flows = new LinkedHashMap<>();
  private final List<String> names = new ArrayList<>();
  private final List<Node> qualified;

  Graph(Script script, Context context) {
    this.script = script;
    this.context = context;
    this.qualified =
        script.statements().stream()
            .flatMap(statement -> statement.call().all())
            .filter(node -> node.kind() == Node.Kind.NAME && !node.parts().isEmpty())
            .toList();
  }

  Plan plan() {
    script.parameters().forEach(node -> node.place().blame(() -> context.declare(node)));
    checkNames();
    var waiting = new ArrayList<>(script.statements());
    while (!waiting.isEmpty()) {
      Statement ready =
          waiting.stream()
              .filter(statement -> streams.keySet().containsAll(statement.inputs()))
              .findFirst()
              .orElseThrow(
                  () ->
                      waiting
                          .get(0)
                          .call()
                          .refuse(
                              "the streams that "
                                  + waiting.get(0).name()
                                  + " reads form a cycle."));
      waiting.remove(ready);
      List<Pipe> outputs = ready.call().place().blame(() -> translate(ready));
      for (int i = 0; i < outputs.size(); i++) {
        keep(ready, ready.outputs().get(i), outputs.get(i));
      }
    }
    List<Step> steps = requireNonNull(streams.get(last())).steps();
    return new Plan(context.params(), flows, steps, ZoneOffset.UTC, false, Origins.NONE);
  }

  private void checkNames() {
    var seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (Statement statement : script.statements()) {
      for (String output : statement.outputs()) {
        if (output.isBlank() || !seen.add(output)) {
          throw statement
              .call()
              .refuse("each stream needs a name of its own, unlike \"" + output + "\".");
        }
        names.add(output);
      }
    }
    for (Statement statement : script.statements()) {
      for (String input : statement.inputs()) {
        if (!names.contains(input)) {
          throw statement
              .call()
              .refuse("no stream \"" + input + "\". " + Suggestion.among(input, names));
        }
      }
    }
  }

  private List<Pipe> translate(Statement statement) {
    List<Pipe> inputs = statement.inputs().stream().map(streams::get).toList();
    return Transformation.apply(statement, inputs, context);
  }

  /** A stream with one reader that continues it needs no name. */
  private void keep(Statement statement, String name, Pipe translated) {
    Pipe pipe =
        translated.with(
            translated.fields().stream().map(field -> field.through(name)).toList(),
            translated.open());
    for (Node reference : qualified) {
      // The script tells of an undeclared column by naming it with its stream.
      if (pipe.open()
          && reference.part(0).text().equals(name)
          && pipe.fields().stream().noneMatch(f -> f.name().equalsIgnoreCase(reference.text()))) {
        pipe = pipe.put(Field.of(reference.text(), DataType.ANY, name));
      }
    }
    List<Statement> readers =
        script.statements().stream().filter(reader -> reader.inputs().contains(name)).toList();
    boolean continued =
        readers.isEmpty()
            ? name.equals(last()) && !statement.kind().equals("sink")
            : readers.size() == 1
                && readers.get(0).inputs().lastIndexOf(name) == 0
                && readers.get(0).branches().isEmpty();
    boolean source = statement.kind().equals("source");
    if (!continued && !(source && (pipe.steps().size() == 1 || readers.isEmpty()))) {
      String flow = source ? NameMatch.free(name + "_typed", names) : name;
      flows.put(flow, pipe.steps());
      pipe = pipe.readFrom(flow);
    }
    streams.put(name, pipe);
  }

  private String last() {
    return script.statements().stream()
        .filter(statement -> statement.kind().equals("sink"))
        .map(Statement::name)
        .reduce((earlier, later) -> later)
        .orElse(names.get(names.size() - 1));
  }
}
