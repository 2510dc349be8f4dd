package dev.penstock.bench.random.step;

import static dev.penstock.bench.random.value.Values.NULL;
import static java.util.stream.Collectors.joining;

import dev.penstock.bench.random.value.Rejected;
import dev.penstock.bench.random.value.Relation;
import dev.penstock.bench.random.value.Type;
import dev.penstock.bench.random.value.Values;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A stored table. A key that a row lacks is NULL. */
public record Table(List<Field> fields, List<Map<String, Object>> rows) {
  /** A column, with its type as SQL declares it and any constraint. */
  public record Field(String name, Type type, String sql, Optional<String> constraint) {}

  /** Returns the statements that make it. */
  public String script(String name) {
    String create =
        fields.stream()
            .map(
                field ->
                    field.name + " " + field.sql + field.constraint.map(" "::concat).orElse(""))
            .collect(joining(", ", "create table " + name + " (", ");\n"));
    String values =
        rows.stream()
            .map(
                row ->
                    fields.stream()
                        .map(field -> literal(row.getOrDefault(field.name, NULL)))
                        .collect(joining(", ", "(", ")")))
            .collect(joining(",\n  "));
    return rows.isEmpty() ? create : create + "insert into " + name + " values " + values + ";\n";
  }

  private static String literal(Object value) {
    String literal = Values.literal(value);
    return value instanceof Instant
        ? literal.replace("timestamptz", "timestamp with time zone").replace("Z'", "+00:00'")
        : literal;
  }

  Relation read(Interpreter run) {
    var columns = new ArrayList<Relation.Column>();
    for (Field field : fields) {
      Type type = field.type;
      for (Map<String, Object> row : rows) {
        Object value = row.get(field.name);
        Rejected.unless(
            value != null || field.constraint.orElse("unique").equals("unique"),
            "NULL in a required column");
        type = value == null ? type : type.common(Type.of(value));
      }
      columns.add(new Relation.Column(field.name, type));
    }
    return Relation.unordered(columns, rows.stream().map(row -> run.cells(columns, row)).toList());
  }
}
