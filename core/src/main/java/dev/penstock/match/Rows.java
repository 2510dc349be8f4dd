package dev.penstock.match;

import org.jspecify.annotations.Nullable;

/** The rows of one side that share a key, as a chain in the order they were read. */
final class Rows {
  final @Nullable Object[] values;
  final long position;
  @Nullable Rows next;
  private Rows last = this;
  private int count = 1;

  Rows(@Nullable Object[] values, long position) {
    this.values = values;
    this.position = position;
  }

  /** Adds a row to the chain that starts here, unless it has {@code limit} rows already. */
  boolean append(Rows row, int limit) {
    if (count >= limit) {
      return false;
    }
    last.next = row;
    last = row;
    count++;
    return true;
  }
}
