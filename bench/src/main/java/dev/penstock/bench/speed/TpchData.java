package dev.penstock.bench.speed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.penstock.Flow;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.StreamSupport;

/** The tables, the reference SQL and the answers of TPC-H, from Trino's generator. */
public final class TpchData {
  static final int QUERIES = 22;

  /** The scale for which the generator has answers. */
  static final double ANSWERED = 0.01;

  private static final Map<String, List<String>> KEYS =
      Map.of(
          "lineitem", List.of("l_orderkey", "l_linenumber"),
          "partsupp", List.of("ps_partkey", "ps_suppkey"));

  private TpchData() {}

  /** Returns the tables, with their primary keys and no other index. */
  static Dataset at(double scale) {
    return new Dataset(
        "tpch-" + scale,
        TpchTable.getTables().stream().map(table -> generated(table, scale)).toList());
  }

  /** Returns a folder with the smallest tables as CSV files. */
  public static Path files() throws IOException {
    Dataset tables = at(ANSWERED);
    for (Dataset.Generated table : tables.tables()) {
      tables.file(table);
    }
    return tables.folder();
  }

  private static <E extends TpchEntity> Dataset.Generated generated(
      TpchTable<E> table, double scale) {
    List<TpchColumn<E>> columns = table.getColumns();
    return new Dataset.Generated(
        table.getTableName(),
        columns.stream()
            .map(column -> column.getColumnName() + " " + type(column) + " not null")
            .toList(),
        KEYS.getOrDefault(table.getTableName(), List.of(columns.get(0).getColumnName())),
        () ->
            StreamSupport.stream(table.createGenerator(scale, 1, 1).spliterator(), false)
                .map(
                    row ->
                        columns.stream().map(column -> cell(column, row)).collect(joining(","))));
  }

  private static String type(TpchColumn<?> column) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER, INTEGER -> "integer";
      case DATE -> "date";
      case DOUBLE -> "decimal(15,2)";
      case VARCHAR -> "varchar(" + column.getType().getPrecision().orElseThrow() + ")";
    };
  }

  private static <E extends TpchEntity> String cell(TpchColumn<E> column, E row) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> Long.toString(column.getIdentifier(row));
      case INTEGER -> Integer.toString(column.getInteger(row));
      case DATE -> LocalDate.ofEpochDay(column.getDate(row)).toString();
      case DOUBLE -> BigDecimal.valueOf(Math.round(column.getDouble(row) * 100), 2).toString();
      case VARCHAR -> '"' + column.getString(row) + '"';
    };
  }

  static Flow plan(int query) {
    return Flow.resource(TpchData.class, String.format(Locale.ROOT, "tpch/q%02d.yaml", query));
  }

  /** Returns the reference SQL in a spelling that H2, Postgres and DuckDB all read. */
  static String sql(int query) throws IOException {
    return resource("q" + query + ".sql")
        .replaceAll("decimal '([\\d.]+)'", "$1")
        .replaceAll("date\\(('[\\d-]+')\\)", "date $1")
        .replaceAll("\\bvalue\\b", "worth")
        .replaceFirst("(?s)CREATE OR REPLACE VIEW revenue AS(.*?);", "with revenue as ($1)")
        .replace(";", "");
  }

  /** Returns the published rows at the {@link #ANSWERED} scale. */
  static List<List<String>> answer(int query) throws IOException {
    return resource("q" + query + ".result")
        .lines()
        .skip(1)
        .map(line -> List.of(line.replaceFirst("\\|$", "").split("\\|", -1)))
        .toList();
  }

  private static String resource(String name) throws IOException {
    try (InputStream text =
        requireNonNull(TpchTable.class.getResourceAsStream("queries/" + name))) {
      return new String(text.readAllBytes(), UTF_8);
    }
  }
}
