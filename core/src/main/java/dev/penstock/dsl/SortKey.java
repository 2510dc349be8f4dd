package dev.penstock.dsl;

import java.util.stream.Stream;

/** What rows are ordered by: an expression, which may be given a direction. */
public sealed interface SortKey permits Expr, Ordering {
  /** Returns the text of each key, as a plan file spells it. */
  static String[] texts(SortKey... keys) {
    return Stream.of(keys).map(SortKey::toString).toArray(String[]::new);
  }
}
