package dev.penstock.file;

import dev.penstock.type.Doubt;
import dev.penstock.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * What a column's values turned out to be.
 *
 * @param mark the decimal mark
 * @param doubt why the type is text after all, as the rest of a sentence about the column
 */
record Verdict(Type type, char mark, Order order, @Nullable Doubt doubt) {
  /** How to read a date such as 01/02/2024. */
  enum Order {
    DAY_FIRST,
    MONTH_FIRST,
    UNKNOWN
  }

  static Verdict of(Type type) {
    return new Verdict(type, '.', Order.UNKNOWN, null);
  }

  static Verdict doubt(String reason) {
    return new Verdict(Type.TEXT, '.', Order.UNKNOWN, new Doubt(reason, false));
  }

  static Verdict ambiguous(String reason) {
    return new Verdict(Type.TEXT, '.', Order.UNKNOWN, new Doubt(reason, true));
  }
}
