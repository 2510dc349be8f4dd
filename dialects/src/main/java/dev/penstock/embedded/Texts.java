package dev.penstock.embedded;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import dev.penstock.function.Regex;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The bodies of the functions of text. */
final class Texts {
  private static final LoadingCache<String, Pattern> PATTERNS =
      CacheBuilder.newBuilder()
          .maximumSize(256)
          .build(CacheLoader.from((String regex) -> Pattern.compile(regex)));

  private Texts() {}

  static String mapped(String text, IntUnaryOperator letter) {
    var mapped = new StringBuilder(text.length());
    text.codePoints().map(letter).forEach(mapped::appendCodePoint);
    return mapped.toString();
  }

  static String piece(String text, String separator, long position) {
    String[] pieces = PATTERNS.getUnchecked(Pattern.quote(separator)).split(text, -1);
    long index = position > 0 ? position - 1 : pieces.length + position;
    return index >= 0 && index < pieces.length ? pieces[(int) index] : "";
  }

  static boolean isLike(String text, String pattern, String escape) {
    return matcher(text, "(?s)" + Regex.ofLike(pattern, escape)).matches();
  }

  static Matcher matcher(String text, String javaRegex) {
    return PATTERNS.getUnchecked(javaRegex).matcher(text);
  }

  static @Nullable String group(String text, String javaRegex, long group) {
    Matcher matcher = matcher(text, javaRegex);
    return group <= matcher.groupCount() && matcher.find() ? matcher.group((int) group) : null;
  }
}
