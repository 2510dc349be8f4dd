package dev.penstock.plan;

import java.util.List;
import java.util.stream.Stream;

/** Picks columns by name or by pattern. */
public sealed interface Selector {
  /** The column of this name. */
  record Name(String name) implements Selector {}

  /** The columns whose {@code name}, {@code type} and {@code position} make the pattern true. */
  record Match(String pattern) implements Selector {}

  /** Picks the column of this name. */
  static Selector name(String name) {
    return new Name(name);
  }

  /** Picks the columns of these names. */
  static List<Selector> names(String... names) {
    return Stream.of(names).map(Selector::name).toList();
  }

  /** Picks the columns for which a pattern such as {@code type = 'text'} is true. */
  static Selector match(String pattern) {
    return new Match(pattern);
  }
}
