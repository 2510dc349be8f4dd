package dev.penstock.adf;

import dev.penstock.function.TimePattern;
import dev.penstock.type.Type;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The functions {@code toString}, {@code toInteger} and their like. Bad text gives NULL. */
record Conversions(Expressions expressions) {
  private static final Pattern PIECE = Pattern.compile("'[^']*'|([A-Za-z])\\1*|[^A-Za-z']+|'");

  static boolean has(String function) {
    return function.startsWith("to") && target(function).isKnown();
  }

  private static DataType target(String function) {
    return DataType.named(function.substring(2).toLowerCase(Locale.ROOT));
  }

  Value call(Node call) {
    DataType type = target(call.text());
    Value value = expressions.value(call.part(0));
    if (type == DataType.DECIMAL && call.arguments(1, 3).size() > 1) {
      Type sized =
          call.parts().size() == 3
              ? DataType.decimal(call.part(1), call.part(2))
              : Type.parse("decimal(" + call.part(1).whole("a precision") + ",2)");
      return Value.fill(type, "try_cast({0} as " + sized + ")", value);
    }
    if (call.arguments(1, 2).size() == 1) {
      return to(type, value);
    }
    if (type.plan().isNumber() || value.type().plan().isNumber()) {
      throw call.refuse(call.text() + " with a number format cannot be imported.");
    }
    if (type == DataType.STRING) {
      return Value.fill(
          type, "format_time({0}, {1})", time(value), Value.text(pattern(call.part(1), false)));
    }
    return parsed(type, value, call.part(1));
  }

  /** Reads text in a {@code SimpleDateFormat} pattern. */
  Value parsed(DataType type, Value value, Node format) {
    if (!type.plan().isDated()) {
      throw format.refuse("a format for " + type + " cannot be imported.");
    }
    if (value.type().plan().isDated()) {
      return to(type, value);
    }
    String pattern = pattern(format, true);
    Value parsed =
        Value.fill(type, "parse_" + type + "({0}, {1})", text(value), Value.text(pattern));
    // SimpleDateFormat puts a year of two digits at most twenty years ahead.
    return hasShortYear(pattern)
        ? Value.fill(
            type,
            "case when {0} > current_date + interval '20' year then {0} - interval '100' year else"
                + " {0} end",
            parsed)
        : parsed;
  }

  static boolean hasShortYear(String pattern) {
    return TimePattern.parse(pattern).stream()
        .anyMatch(piece -> piece.part() == TimePattern.Part.SHORT_YEAR);
  }

  static Value to(DataType type, Value value) {
    DataType from = value.type();
    if (from.plan().equals(type.plan()) && type != DataType.DECIMAL) {
      return value.typed(type);
    }
    boolean maybeText = from == DataType.STRING || from == DataType.ANY;
    return Value.fill(
        type,
        switch (type) {
          case STRING ->
              from.plan().is(Type.Kind.DOUBLE)
                  ? "regexp_replace(cast({0} as text), '^-?\\d+$', '$0.0')"
                  : "cast({0} as text)";
          case BYTE, SHORT, INTEGER, LONG ->
              maybeText
                  ? "try_cast(try_cast({0} as decimal) as integer)"
                  : "try_cast({0} as integer)";
          case DATE ->
              maybeText && !value.text().matches("'\\d{4}-\\d\\d-\\d\\d'")
                  ? "parse_date(regexp_extract("
                      + (from == DataType.ANY ? "cast({0} as text)" : "{0}")
                      + ", '^ *(\\d+-\\d+-\\d+)([ T]|$)', 1), 'yyyy-M-d')"
                  : "try_cast({0} as date)";
          default -> "try_cast({0} as " + type.plan() + ")";
        },
        value);
  }

  /** Makes text of a value that is known to be something else. */
  static Value text(Value value) {
    return value.type().isKnown() ? to(DataType.STRING, value) : value;
  }

  static Value time(Value value) {
    return value.type() == DataType.STRING ? to(DataType.TIMESTAMP, value) : value;
  }

  /** Respells a {@code SimpleDateFormat} pattern, which reads {@code 1/5} for {@code MM/dd} too. */
  String pattern(Node format, boolean reading) {
    List<String> pieces =
        PIECE.matcher(format.constant("a format")).results().map(MatchResult::group).toList();
    var pattern = new StringBuilder();
    for (int i = 0; i < pieces.size(); i++) {
      String piece = pieces.get(i);
      if (piece.matches("u+|Q+|S{1,2}|S{4,}") && !(reading && piece.startsWith("S"))) {
        throw format.refuse(
            piece + " in the time pattern '" + format.text() + "' cannot be imported.");
      }
      if (reading && piece.matches("hh?") && !pieces.contains("a")) {
        expressions
            .context()
            .note(format, "h with no AM or PM is read as H, the hour from 0 to 23.");
        piece = piece.toUpperCase(Locale.ROOT);
      }
      boolean apart = isSeparator(pieces, i - 1) && isSeparator(pieces, i + 1);
      pattern.append(
          reading && apart && piece.matches("MM|dd|HH|hh|mm|ss") ? piece.substring(1) : piece);
    }
    TimePattern.parse(pattern.toString());
    return pattern.toString();
  }

  private static boolean isSeparator(List<String> pieces, int index) {
    return index < 0 || index >= pieces.size() || !Character.isLetter(pieces.get(index).charAt(0));
  }
}
