package dev.penstock.schema;

import dev.penstock.type.Column;
import dev.penstock.type.Type;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * A column of a table.
 *
 * @param name the name as plans write it
 * @param sqlName the name as the database stores it
 * @param type the type that plans see
 * @param traits how the stored values differ from plain ones of that type
 */
public record TableColumn(String name, String sqlName, Type type, Set<Trait> traits) {
  /** Copies the set, in a stable order. */
  public TableColumn {
    traits = Collections.unmodifiableSet(new TreeSet<>(traits));
  }

  /** Returns the name and type alone. */
  public Column column() {
    return new Column(name, type);
  }

  /** Returns the columns under the names that the database has for them. */
  public static List<Column> asStored(List<TableColumn> columns) {
    return columns.stream().map(column -> new Column(column.sqlName(), column.type())).toList();
  }
}
