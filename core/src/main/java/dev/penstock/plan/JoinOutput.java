package dev.penstock.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which columns a join of any kind gives, and under what names.
 *
 * @param columns the right columns to copy; null for all
 * @param leftPrefix goes on the left columns; empty for none
 * @param prefix goes on the right columns; empty for none
 * @param leftUnprefixed left columns that keep their name
 * @param rightUnprefixed right columns that keep their name
 */
public record JoinOutput(
    @Nullable List<String> columns,
    String leftPrefix,
    String prefix,
    List<String> leftUnprefixed,
    List<String> rightUnprefixed) {
  /** Every column, under its own name. */
  public static final JoinOutput DEFAULT = new JoinOutput(null, "", "", List.of(), List.of());

  /** Copies the lists. */
  public JoinOutput {
    columns = columns == null ? null : List.copyOf(columns);
    leftUnprefixed = List.copyOf(leftUnprefixed);
    rightUnprefixed = List.copyOf(rightUnprefixed);
  }
}
