package dev.penstock.function;

import dev.penstock.error.PlanException;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * Regular expressions in what RE2, Java and Postgres share. A dot does not match a line break
 * unless the pattern starts with {@code (?s)}, and {@code $} matches only at the very end.
 */
public final class Regex {
  /** The spelling of the end of the text in Java and RE2. */
  public static final Map<String, String> JAVA = Map.of("$", "\\z");

  private static final Pattern TOKEN =
      Pattern.compile("(?s)\\[\\^?]?(?:\\[:\\w+:]|\\\\.|[^]\\\\])*+]|\\\\.|\\(\\?[^:]|[*+?}]\\+|.");
  private static final Pattern FLAGS = Pattern.compile("^\\(\\?([is]+)\\)");
  private static final Pattern UNSHARED =
      Pattern.compile("\\\\[^\\WdDsSwWbBnrtf]|\\(\\?[^:]|[*+?}]\\+|\\[.*(\\[|&&|\\\\[pPQ]).*");
  private static final Pattern IN_REPLACEMENT =
      Pattern.compile("(?s)[$\\\\](\\d)|\\\\([$\\\\])|(.)");

  private static final Pattern ESCAPE = Pattern.compile("(?s)\\\\.");
  private static final Map<String, String> ASCII_CLASSES =
      Map.of(
          "\\d", "0-9",
          "\\s", "\\t-\\r ",
          "\\w", "0-9A-Z_a-z",
          "\\D", "\\x{0}-/:-\\x{10FFFF}",
          "\\S", "\\x{0}-\\x{8}\\x{E}-\\x{1F}!-\\x{10FFFF}",
          "\\W", "\\x{0}-/:-@\\[-\\^`\\{-\\x{10FFFF}");
  private static final String BOUNDARY = "(?:(?<=#)(?!#)|(?<!#)(?=#))".replace("#", "[0-9A-Z_a-z]");

  private Regex() {}

  /**
   * Checks a plan's pattern and spells it for an engine.
   *
   * @param spellings what the engine writes for tokens such as {@code $} and {@code \b}
   */
  public static String translate(String pattern, Map<String, String> spellings) {
    try {
      Pattern.compile(pattern);
    } catch (PatternSyntaxException e) {
      throw new PlanException(
          "'" + pattern + "' is not a regular expression: " + e.getDescription() + ".");
    }
    Matcher flags = FLAGS.matcher(pattern);
    boolean flagged = flags.find();
    boolean dotAll = flagged && flags.group(1).contains("s");
    return (flagged ? flags.group() : "")
        + TOKEN
            .matcher(pattern.substring(flagged ? flags.end() : 0))
            .replaceAll(
                match -> {
                  String token = match.group();
                  if (token.length() > 1
                      && UNSHARED.matcher(token.replaceAll("(?<=.)\\\\[\\[\\\\]", "")).matches()) {
                    throw new PlanException(
                        "engines do not agree on "
                            + token
                            + " in the regular expression '"
                            + pattern
                            + "'. Look-around, back-references, possessive and named forms are left"
                            + " out.");
                  }
                  return Matcher.quoteReplacement(
                      token.equals(".") && !dotAll
                          ? "[^\\n]"
                          : spellings.getOrDefault(token, token));
                });
  }

  /** Spells a plan's pattern for an engine like Java, but whose classes reach beyond ASCII. */
  public static String withAsciiClasses(String pattern) {
    String checked = translate(pattern, JAVA);
    return TOKEN
        .matcher(checked)
        .replaceAll(
            match -> {
              String token = match.group();
              String ranges =
                  ESCAPE
                      .matcher(token)
                      .replaceAll(
                          escape ->
                              Matcher.quoteReplacement(
                                  ASCII_CLASSES.getOrDefault(escape.group(), escape.group())));
              return Matcher.quoteReplacement(
                  switch (token) {
                    case "\\b" -> BOUNDARY;
                    case "\\B" -> "(?!" + BOUNDARY + ")";
                    default -> ASCII_CLASSES.containsKey(token) ? "[" + ranges + "]" : ranges;
                  });
            });
  }

  /** Spells the four-digit codes in one of Penstock's own patterns as most other engines do. */
  public static String withBracedCodes(String pattern) {
    return pattern.replaceAll("\\\\u(\\p{XDigit}{4})", "\\\\x{$1}");
  }

  /** Returns a plan's pattern as Java runs it. */
  public static Pattern compile(String pattern) {
    return Pattern.compile(translate(pattern, JAVA));
  }

  /** Spells a replacement for an engine, given how it writes a group and a plain character. */
  public static String replacement(
      String replacement, IntFunction<String> group, UnaryOperator<String> plain) {
    return IN_REPLACEMENT
        .matcher(replacement)
        .replaceAll(
            match ->
                Matcher.quoteReplacement(
                    match.group(1) != null
                        ? group.apply(Integer.parseInt(match.group(1)))
                        : plain.apply(match.group(2) != null ? match.group(2) : match.group(3))));
  }

  /** Spells a replacement for Java. A digit is escaped, lest it extend the group before it. */
  public static String javaReplacement(String replacement) {
    return replacement(
        replacement,
        group -> "$" + group,
        plain -> plain.matches("[$\\\\0-9]") ? "\\" + plain : plain);
  }

  /** Returns a pattern that matches this text. */
  public static String quote(String text) {
    return text.replaceAll("[\\\\.\\[\\]{}()*+?^$|&-]", "\\\\$0");
  }

  /**
   * Returns the pattern, with dots that must match line breaks, for the whole of a LIKE pattern.
   */
  public static String ofLike(String like, String escape) {
    return ofLike(like, escape, ".*", ".", Regex::quote);
  }

  /**
   * Spells a LIKE pattern in another language, given its words for any text, any one character and
   * a plain one.
   */
  public static String ofLike(
      String like, String escape, String any, String one, UnaryOperator<String> plain) {
    var regex = new StringBuilder();
    boolean escaped = false;
    for (int point : like.codePoints().toArray()) {
      String character = Character.toString(point);
      if (!escaped && character.equals(escape)) {
        escaped = true;
        continue;
      }
      regex.append(
          !escaped && point == '%' ? any : !escaped && point == '_' ? one : plain.apply(character));
      escaped = false;
    }
    if (escaped) {
      throw new PlanException("the like pattern '" + like + "' ends with its escape character.");
    }
    return regex.toString();
  }
}
