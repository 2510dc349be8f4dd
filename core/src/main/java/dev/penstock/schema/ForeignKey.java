package dev.penstock.schema;

import java.util.List;

/**
 * A declared reference from one table to another.
 *
 * @param columns the columns that refer
 * @param referenced the columns of the other table, in the same order
 */
public record ForeignKey(List<String> columns, List<String> referenced) {
  /** Copies the lists. */
  public ForeignKey {
    columns = List.copyOf(columns);
    referenced = List.copyOf(referenced);
  }
}
