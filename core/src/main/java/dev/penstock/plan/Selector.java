package dev.penstock.plan;

/** Picks columns by name or by pattern. */
public sealed interface Selector {
  /** The column of this name. */
  record Name(String name) implements Selector {}

  /** The columns whose {@code name}, {@code type} and {@code position} make the pattern true. */
  record Match(String pattern) implements Selector {}
}
