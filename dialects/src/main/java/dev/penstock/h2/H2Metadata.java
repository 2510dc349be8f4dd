package dev.penstock.h2;

import dev.penstock.dialect.Metadata;
import dev.penstock.schema.Table;
import dev.penstock.schema.TableColumn;
import dev.penstock.schema.Trait;
import dev.penstock.type.Type;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jooq.SQLDialect;
import org.jooq.impl.DSL;

/** Reads INFORMATION_SCHEMA, always by a table's exact name, which H2 looks up directly. */
final class H2Metadata implements Metadata {
  private static final String TABLES =
      "select table_schema, table_name, table_schema = current_schema from"
          + " information_schema.tables where ";
  private static final String OF_TABLE = " where table_name = ? and table_schema = ?";

  private final H2.Settings settings;

  H2Metadata(H2.Settings settings) {
    this.settings = settings;
  }

  @Override
  public String fold(String name) {
    return switch (settings.folding()) {
      case "UPPER" -> name.toUpperCase(Locale.ROOT);
      case "LOWER" -> name.toLowerCase(Locale.ROOT);
      default -> name;
    };
  }

  @Override
  public List<Listed> named(Connection connection, String name) throws SQLException {
    return Metadata.query(connection, TABLES + "table_name = ?", H2Metadata::listed, name);
  }

  @Override
  public List<Listed> all(Connection connection) throws SQLException {
    return Metadata.query(
        connection,
        TABLES
            + "lower(table_schema) not in (lower('INFORMATION_SCHEMA'), 'pg_catalog') order by 1,"
            + " 2",
        H2Metadata::listed);
  }

  private static Listed listed(ResultSet row) throws SQLException {
    return new Listed(row.getString(1), row.getString(2), row.getBoolean(3));
  }

  @Override
  public List<TableColumn> columns(Connection connection, Listed table) throws SQLException {
    String query =
        "select * from "
            + DSL.using(SQLDialect.H2).render(DSL.name(table.schema(), table.name()))
            + " where false";
    boolean base =
        Metadata.query(
                connection,
                "select table_type <> 'VIEW' from information_schema.tables" + OF_TABLE,
                row -> row.getBoolean(1),
                table.name(),
                table.schema())
            .get(0);
    try (Statement statement = connection.createStatement();
        ResultSet empty = statement.executeQuery(query)) {
      ResultSetMetaData result = empty.getMetaData();
      var columns = new ArrayList<TableColumn>();
      for (int i = 1; i <= result.getColumnCount(); i++) {
        columns.add(
            column(result, i, base && result.isNullable(i) == ResultSetMetaData.columnNoNulls));
      }
      return columns;
    }
  }

  /** A query's result calls a column NOT NULL even where an outer join pads it. */
  @Override
  public TableColumn column(ResultSetMetaData result, int position) throws SQLException {
    return column(result, position, false);
  }

  private TableColumn column(ResultSetMetaData result, int position, boolean notNull)
      throws SQLException {
    String name = result.getColumnTypeName(position);
    int precision = result.getPrecision(position);
    Type type =
        switch (name) {
          case "BOOLEAN",
              "DATE",
              "TIME",
              "TIMESTAMP",
              "TIMESTAMP WITH TIME ZONE",
              "DOUBLE PRECISION" ->
              Type.parse(name);
          case "TINYINT", "SMALLINT", "INTEGER", "BIGINT" -> Type.INTEGER;
          case "NUMERIC", "DECIMAL" ->
              precision <= Type.MAX_PRECISION && result.getScale(position) <= precision
                  ? Type.decimal(precision, result.getScale(position))
                  : Type.DECIMAL;
          case "DECFLOAT" -> Type.DECIMAL;
          case "REAL", "FLOAT" -> Type.DOUBLE;
          case "CHARACTER", "CHARACTER VARYING", "VARCHAR_IGNORECASE", "CHARACTER LARGE OBJECT" ->
              Type.TEXT;
          default ->
              Type.other(
                  name.equals("BINARY")
                      ? "binary varying"
                      : name.matches("[A-Z ]+") ? name.toLowerCase(Locale.ROOT) : name);
        };
    Set<Trait> traits =
        new HashSet<>(
            switch (name) {
              case "TINYINT", "SMALLINT" -> Set.of(Trait.NARROW);
              case "INTEGER" -> Set.of(Trait.NARROW, Trait.FULL_32_BITS);
              case "BIGINT" -> Set.of(Trait.WIDE);
              // Where H2 ignores case, it counts the padding when it compares.
              case "CHARACTER" ->
                  settings.looseText()
                      ? Set.of(Trait.CONVERTED, Trait.PADDED, Trait.OPAQUE)
                      : Set.of(Trait.CONVERTED, Trait.PADDED);
              case "REAL", "VARCHAR_IGNORECASE", "CHARACTER LARGE OBJECT" ->
                  Set.of(Trait.CONVERTED);
              case "CHARACTER VARYING" ->
                  settings.looseText() ? Set.of(Trait.LOOSE) : Set.<Trait>of();
              default -> Set.<Trait>of();
            });
    if (notNull) {
      traits.add(Trait.NOT_NULL);
    }
    return new TableColumn(
        result.getColumnLabel(position), result.getColumnLabel(position), type, traits);
  }

  @Override
  public List<Table.Index> indexes(Connection connection, Listed table, List<TableColumn> columns)
      throws SQLException {
    var keys = new HashMap<String, List<String>>();
    Metadata.query(
        connection,
        "select index_name, column_name from information_schema.index_columns"
            + OF_TABLE
            + " order by ordinal_position",
        row ->
            keys.computeIfAbsent(row.getString(1), index -> new ArrayList<>())
                .add(row.getString(2)),
        table.name(),
        table.schema());
    return Metadata.query(
            connection,
            "select index_name, index_type_name from information_schema.indexes"
                + OF_TABLE
                + " order by index_type_name <> 'PRIMARY KEY', 1",
            row -> {
              String kind = row.getString(2);
              return Metadata.index(
                  row.getString(1),
                  keys.getOrDefault(row.getString(1), List.of()),
                  kind.matches("PRIMARY KEY|UNIQUE.*"),
                  kind.equals("PRIMARY KEY"),
                  columns);
            },
            table.name(),
            table.schema())
        .stream()
        .flatMap(Optional::stream)
        .toList();
  }

  @Override
  public long rows(Connection connection, Listed table) throws SQLException {
    return Metadata.query(
            connection,
            "select case when table_class like '%.MVTable' then row_count_estimate else -1 end from"
                + " information_schema.tables"
                + OF_TABLE,
            row -> row.getLong(1),
            table.name(),
            table.schema())
        .get(0);
  }

  @Override
  public List<String> checks(Connection connection, Table table) throws SQLException {
    List<String> name = table.sqlName();
    return Metadata.query(
        connection,
        "select check_clause from information_schema.table_constraints join"
            + " information_schema.check_constraints using (constraint_schema, constraint_name)"
            + OF_TABLE,
        row -> row.getString(1),
        name.get(name.size() - 1),
        name.size() > 1 ? name.get(0) : connection.getSchema());
  }
}
