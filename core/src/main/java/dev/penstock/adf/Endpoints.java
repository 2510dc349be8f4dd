package dev.penstock.adf;

import static java.util.stream.Collectors.joining;

import dev.penstock.plan.Cast;
import dev.penstock.plan.Limit;
import dev.penstock.type.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Sources and sinks, and what else concerns declared types or writing. */
final class Endpoints {
  /** Settings that are carried, or that say only where the rows are and how fast they move. */
  private static final List<String> HARMLESS =
      List.of(
          "allowSchemaDrift",
          "validateSchema",
          "skipDuplicateMapInputs",
          "skipDuplicateMapOutputs",
          "limit",
          "format",
          "isolationLevel",
          "saveOrder",
          "umask",
          "batchSize",
          "staged",
          "allowCopyCommand");

  private Endpoints() {}

  static Pipe source(Transformation source) {
    Statement statement = source.statement();
    statement.only("output");
    List<Node> columns = statement.inside("output");
    Pipe pipe =
        source
            .input()
            .with(columns.stream().map(c -> source.field(c.text(), DataType.ANY)).toList(), true);
    if (!columns.isEmpty()
        && !statement.option("allowSchemaDrift").map(Node::isTrue).orElse(true)) {
      pipe = pipe.select(pipe.columns()).with(pipe.fields(), false);
    }
    Optional<Node> limit = statement.option("limit");
    if (limit.isPresent()) {
      pipe = pipe.then(new Limit(Long.toString(limit.get().whole("limit")), "0"));
    }
    report(source, "Table " + statement.name() + " must hold the rows that the source would read.");
    return converted(pipe, columns, false, source.context());
  }

  static Pipe cast(Transformation cast) {
    cast.statement().only("output");
    return converted(
        cast.input(),
        cast.statement().inside("output"),
        cast.statement().flag("errors"),
        cast.context());
  }

  /** A cell that does not convert reads as NULL, as it does in Data Factory. */
  private static Pipe converted(
      Pipe input, List<Node> declarations, boolean check, Context context) {
    Map<String, Map<String, Type>> byFormat = new LinkedHashMap<>();

    var conversions = new Conversions(new Expressions(context, input));
    Pipe pipe = input;
    for (Node declaration : declarations) {
      DataType type = DataType.of(declaration);
      Field field =
          input.field(Node.of(Node.Kind.NAME, declaration.text(), List.of(), declaration.place()));
      String format =
          declaration.parts().size() == 1
                  || (type == DataType.STRING && !field.type().plan().isDated())
              ? ""
              : format(declaration, conversions);
      if (type.isKnown()) {
        byFormat
            .computeIfAbsent(format, any -> new LinkedHashMap<>())
            .put(field.column(), DataType.planType(declaration.part(0)));
      }
      boolean newlyChecked = check && !field.checked();
      pipe = pipe.put(field.converted(type, check));
      pipe =
          new Pipe(
              pipe.steps(), pipe.fields(), pipe.open(), pipe.checks() + (newlyChecked ? 1 : 0));
    }
    for (var entry : byFormat.entrySet()) {
      pipe =
          pipe.then(
              new Cast(
                  entry.getValue(),
                  entry.getKey().isEmpty() ? null : entry.getKey(),
                  Cast.OnError.MARK));
    }
    return pipe;
  }

  private static String format(Node declaration, Conversions conversions) {
    Node format = declaration.part(1);
    DataType type = DataType.of(declaration);
    if (declaration.parts().size() > 2) {
      throw format.refuse("the locale of " + declaration.text() + " cannot be imported.");
    }
    if (type.plan().isNumber()) {
      // Digits, a point and a sign read the same with no format.
      return format.constant("a format").matches("[-#0.]*") ? "" : format.text();
    }
    if (type == DataType.BOOLEAN) {
      return "";
    }
    String pattern =
        format.place().blame(() -> conversions.pattern(format, type != DataType.STRING));
    if (type != DataType.STRING && Conversions.hasShortYear(pattern)) {
      conversions
          .expressions()
          .context()
          .note(
              format,
              "the two-digit years of " + declaration.text() + " are read as 2000 to 2099.");
    }
    return pattern;
  }

  static Pipe sink(Transformation sink) {
    Statement statement = sink.statement();
    statement.only("input", "mapColumn");
    String keys =
        statement.option("keys").stream()
            .flatMap(list -> list.parts().stream())
            .map(Node::text)
            .collect(joining(","));
    String mode =
        !keys.isEmpty() && (isOn(statement, "upsertable") || isOn(statement, "updateable"))
            ? "upsert --keys " + keys
            : isOn(statement, "truncate") || isOn(statement, "recreate") ? "replace" : "append";
    report(
        sink,
        "The nearest is: run --flow " + statement.name() + " --into TABLE --mode " + mode + ".");
    var mapping = new Mapping(sink);
    return statement.clauses("mapColumn").isEmpty() ? mapping.automatic() : mapping.select();
  }

  static Pipe alterRow(Transformation alter) {
    String[] policies = {"insertIf", "updateIf", "deleteIf", "upsertIf"};
    alter.statement().only(policies);
    String used =
        alter.statement().clauses(policies).stream()
            .map(Node::text)
            .distinct()
            .collect(joining(", "));
    alter
        .context()
        .note(
            alter.statement().call(),
            "alterRow "
                + alter.statement().name()
                + ": not carried: "
                + used
                + ". Every row passes on unmarked, those to delete too.");
    return alter.input();
  }

  /** Names the settings, but never their values, which may be secret. */
  private static void report(Transformation endpoint, String advice) {
    Statement statement = endpoint.statement();
    String lost =
        statement.optionsBut(HARMLESS).stream()
            .filter(option -> !isDefault(option))
            .map(Node::text)
            .collect(joining(", "));
    if (!lost.isEmpty()) {
      endpoint
          .context()
          .note(
              statement.call(),
              statement.kind() + " " + statement.name() + ": not carried: " + lost + ". " + advice);
    }
  }

  private static boolean isDefault(Node option) {
    Node value = option.part(0);
    return switch (option.text()) {
      case "insertable" -> value.text().equals("true");
      case "errorHandlingOption" -> value.text().equals("stopOnFirstError");
      default ->
          value.parts().isEmpty()
              && (value.kind() == Node.Kind.LIST || value.text().equals("false"));
    };
  }

  private static boolean isOn(Statement statement, String option) {
    return statement.option(option).filter(value -> value.text().equals("true")).isPresent();
  }
}
