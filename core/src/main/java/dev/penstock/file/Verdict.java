package dev.penstock.file;

import dev.penstock.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * What a column's values turned out to be.
 *
 * @param doubt why the type is text after all, as the rest of a sentence about the column
 */
record Verdict(Type type, char mark, boolean dayFirst, @Nullable String doubt) {
  static Verdict of(Type type) {
    return new Verdict(type, '.', false, null);
  }

  static Verdict doubt(String reason) {
    return new Verdict(Type.TEXT, '.', false, reason);
  }
}
