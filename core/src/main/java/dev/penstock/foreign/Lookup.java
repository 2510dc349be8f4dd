package dev.penstock.foreign;

import dev.penstock.error.PlanException;
import dev.penstock.type.Column;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A table that the caller's code answers for, a batch of keys at a time. A plan joins it by name on
 * its key; it cannot be read whole.
 *
 * @param columns its columns; the first is the key
 * @param batchSize the most keys of one call
 * @param fetch is given distinct keys, none of them NULL, and returns the rows that have them, each
 *     with a value or null for every column. Several threads may call it at once.
 */
public record Lookup(
    List<Column> columns,
    int batchSize,
    Function<List<Object>, ? extends Iterable<? extends List<? extends @Nullable Object>>> fetch) {
  /** Checks that there is a key and a batch. */
  public Lookup {
    columns = List.copyOf(columns);
    if (columns.isEmpty() || batchSize < 1) {
      throw new PlanException(
          "a lookup needs at least one column, and a batch of at least one key.");
    }
  }
}
