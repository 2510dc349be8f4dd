package dev.penstock.mariadb;

import dev.penstock.error.PlanException;
import dev.penstock.function.Call;
import dev.penstock.function.Regex;
import dev.penstock.function.Translation;
import dev.penstock.sql.Sql;
import dev.penstock.type.Type;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Regular expressions, which are PCRE's on MariaDB and ICU's on MySQL. */
final class MariaDbRegexes {
  private static final Pattern FLAGS = Pattern.compile("^(\\(\\?[is]+\\))?");
  private static final String ANYTHING = "(?s:.*?)";

  /** It has a position of each kind that an anchor or a word boundary can tell apart. */
  private static final List<String> CONTEXTS = List.of("", "aa  a", " a ");

  private final Flavour flavour;

  private MariaDbRegexes(Flavour flavour) {
    this.flavour = flavour;
  }

  static void add(Map<String, Translation> sql, Flavour flavour) {
    var regexes = new MariaDbRegexes(flavour);
    sql.put("regexp_like", call -> matches(call, pattern(call)));
    sql.put("regexp_replace", regexes::replace);
    sql.put("regexp_extract(text, const text, const integer)", regexes::extract);
  }

  private static String pattern(Call call) {
    return Regex.withAsciiClasses((String) call.constant(1));
  }

  private static Sql matches(Call call, String pattern) {
    return Sql.of(Type.BOOLEAN, "{0} regexp {1}", call.argument(0), call.literal(pattern));
  }

  /** MariaDB stops at an empty match, and MySQL finds none in the empty text. */
  private Sql replace(Call call) {
    String pattern = pattern(call);
    String replacement = (String) call.constant(2);
    if (!mayMatchNothing((String) call.constant(1))) {
      return replaced(call, pattern, replacement);
    } else if (flavour == Flavour.MYSQL) {
      Pattern java = Regex.compile((String) call.constant(1));
      return call.fill(
          "if({0} = '', {3}, {4})",
          call.literal(java.matcher("").replaceAll(Regex.javaReplacement(replacement))),
          replaced(call, pattern, replacement));
    } else if (replacement.isEmpty()) {
      return replaced(call, "(*NOTEMPTY)" + pattern, "");
    }
    throw new PlanException(
        "mariadb does not replace an empty match, and '"
            + call.constant(1)
            + "' can be one. Write + in the place of *, or join the text with ||.");
  }

  private static boolean mayMatchNothing(String pattern) {
    Pattern java = Regex.compile(pattern);
    return CONTEXTS.stream()
        .anyMatch(
            text -> {
              Matcher matcher =
                  java.matcher(text).useTransparentBounds(true).useAnchoringBounds(false);
              return IntStream.rangeClosed(0, text.length())
                  .anyMatch(i -> matcher.region(i, i).matches());
            });
  }

  private Sql replaced(Call call, String pattern, String replacement) {
    String spelled =
        flavour == Flavour.MYSQL
            ? Regex.javaReplacement(replacement)
            : Regex.replacement(
                replacement, group -> "\\" + group, plain -> plain.replace("\\", "\\\\"));
    return Sql.of(
        Type.TEXT,
        "regexp_replace({0}, {1}, {2})",
        call.argument(0),
        call.literal(pattern),
        call.literal(spelled));
  }

  /**
   * The engine extracts whole matches only. So a look-ahead finds the first match, and a reference
   * to its group then matches that group's text, or fails if the group took no part.
   */
  private Sql extract(Call call) {
    String pattern = pattern(call);
    long group = (Long) call.constant(2);
    if (group > 9) {
      throw new PlanException("this engine extracts groups 1 to 9. Write (?:...) for the others.");
    }
    String wanted =
        group == 0
            ? pattern
            : FLAGS.matcher(pattern).replaceFirst("$1\\\\A(?=" + ANYTHING + "(?:")
                + "))"
                + ANYTHING
                + "(?-i:\\"
                + group
                + ")";
    Sql found =
        group == 0
            ? call.fill("regexp_substr({0}, {3})", call.literal(pattern))
            : replaced(call, wanted + "(?s:.*)", "$" + group);
    return call.fill("case when {3} then {4} end", matches(call, wanted), found);
  }
}
