package dev.penstock.type;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/**
 * The text that converts to each type. Java and every engine test the same regular expressions, so
 * no engine's own leniency shows.
 */
public final class Spellings {
  /** The words for true, in lower case. */
  public static final List<String> TRUE = List.of("true", "t", "yes", "y", "1");

  /** The words for false, in lower case. */
  public static final List<String> FALSE = List.of("false", "f", "no", "n", "0");

  /** A UTC offset, as the end of a timestamptz. */
  public static final String OFFSET = "(Z|[+-](0[0-9]|1[0-5])(:[0-5][0-9])?)";

  private static final String FOURTH = "(0[48]|[2468][048]|[13579][26])";
  private static final String DATE =
      "(([1-9][0-9]{3}|0[1-9][0-9]{2}|00[1-9][0-9]|000[1-9])-((0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)"
          + "|([0-9]{2}"
          + FOURTH
          + "|"
          + FOURTH
          + "00)-02-29)";
  private static final String TIME = "([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]{1,6})?)?";
  private static final Map<Type.Kind, Pattern> COMPILED = new ConcurrentHashMap<>();

  private Spellings() {}

  /** Returns a regular expression for the whole of a text that converts to the kind. */
  public static String of(Type.Kind kind) {
    String bare =
        switch (kind) {
          case INTEGER -> "[+-]?0*[0-9]{1,19}";
          case DECIMAL, DOUBLE -> "[+-]?([0-9]+([.][0-9]*)?|[.][0-9]+)([eE][+-]?[0-9]{1,3})?";
          case DATE -> DATE;
          case TIME -> TIME;
          case TIMESTAMP -> DATE + "([ T]" + TIME + ")?";
          case TIMESTAMPTZ -> DATE + "([ T]" + TIME + OFFSET + "?)?";
          default -> throw new IllegalArgumentException("no regular expression for " + kind);
        };
    return " *" + bare + " *";
  }

  /** Returns whether a text converts to the kind. */
  public static boolean matches(String text, Type.Kind kind) {
    if (kind == Type.Kind.BOOLEAN) {
      String word = text.strip().toLowerCase(Locale.ROOT);
      return TRUE.contains(word) || FALSE.contains(word);
    }
    return COMPILED.computeIfAbsent(kind, k -> Pattern.compile(of(k))).matcher(text).matches();
  }
}
