package dev.penstock.dsl;

import dev.penstock.error.PlanException;
import dev.penstock.plan.Constants;
import dev.penstock.type.Type;
import dev.penstock.type.Values;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Spells Java values and names so that they stay what they are. */
final class Literals {
  private static final Pattern WORD = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*");

  private Literals() {}

  static String of(@Nullable Object value) {
    if (value instanceof Duration duration) {
      return interval(duration);
    }
    Object constant = Constants.of(value);
    if (constant instanceof String text) {
      String quoted = "'" + text.replace("'", "''") + "'";
      return Constants.timeType(value).map(type -> cast(quoted, type)).orElse(quoted);
    }
    if (constant instanceof Double number) {
      if (!Double.isFinite(number)) {
        throw new PlanException(number + " cannot be written in an expression.");
      }
      return number.toString().contains("E") ? number.toString() : number + "E0";
    }
    if (constant instanceof BigDecimal decimal) {
      return decimal.scale() > 0
          ? decimal.toPlainString()
          : cast(decimal.toString(), Values.typeOf(decimal));
    }
    return String.valueOf(constant);
  }

  static String name(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  /** Checks a name that cannot be quoted. */
  static String word(String word, String what) {
    if (!WORD.matcher(word).matches()) {
      throw new PlanException("\"" + word + "\" is not " + what + ": use letters, digits and _.");
    }
    return word;
  }

  /** Parses the type again, because only a plan's own types are known to be safe as text. */
  static String type(Type type) {
    return Type.parse(type.toString()).toString();
  }

  private static String cast(String text, Type type) {
    return "cast(" + text + " as " + type + ")";
  }

  private static String interval(Duration duration) {
    if (duration.toNanosPart() != 0) {
      throw new PlanException("an interval is a whole number of seconds, unlike " + duration + ".");
    }
    return "interval '" + duration.toSeconds() + "' second";
  }
}
