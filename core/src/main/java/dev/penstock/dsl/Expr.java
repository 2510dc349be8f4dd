package dev.penstock.dsl;

import static java.util.stream.Collectors.joining;

import dev.penstock.type.Type;
import java.util.Collection;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An expression, built without joining strings. Wherever an operand is an {@code Object}, it may be
 * another expression or a Java value, and a {@code String} is always text, never a column.
 *
 * <pre>{@code
 * Expr big = col("unit price").times(col("quantity")).ge(param("least")).and(col("status").ne("void"));
 * }</pre>
 *
 * <p>{@link #toString} gives the text of a plan file. Types are checked when the flow is prepared.
 */
public final class Expr implements SortKey {
  /** How tightly an operator binds, loosest first. */
  private enum Binding {
    OR,
    AND,
    NOT,
    COMPARISON,
    CONCAT,
    SUM,
    PRODUCT,
    SIGN,
    ATOM
  }

  private final String text;
  private final Binding binding;

  private Expr(String text, Binding binding) {
    this.text = text;
    this.binding = binding;
  }

  /** Returns a column, whatever its name holds. */
  public static Expr col(String name) {
    return atom(Literals.name(name));
  }

  /** Returns a column of the left side, in a join's condition. */
  public static Expr left(String name) {
    return atom("left." + Literals.name(name));
  }

  /** Returns a column of the right side, in a join's condition. */
  public static Expr right(String name) {
    return atom("right." + Literals.name(name));
  }

  /** Returns a parameter, named without its colon. */
  public static Expr param(String name) {
    return atom(":" + Literals.word(name, "the name of a parameter"));
  }

  /** Returns a constant: null, text, a number, a boolean, a date, a time or a duration. */
  public static Expr value(@Nullable Object value) {
    if (value instanceof Expr expression) {
      return expression;
    }
    String text = Literals.of(value);
    return new Expr(text, text.startsWith("-") ? Binding.SIGN : Binding.ATOM);
  }

  /** Calls any function, aggregate or window function by its name. */
  public static Expr call(String function, @Nullable Object... arguments) {
    return atom(Literals.word(function, "a function") + "(" + list(Stream.of(arguments)) + ")");
  }

  /** Returns {@code count(*)}. */
  public static Expr count() {
    return atom("count(*)");
  }

  /** Starts a {@code case}. */
  public static Case when(Expr condition, @Nullable Object result) {
    return new Case("").when(condition, result);
  }

  /** Negates a condition. */
  public static Expr not(Expr condition) {
    return new Expr("not " + condition.atLeast(Binding.ATOM), Binding.NOT);
  }

  /** Returns {@code this and other}. */
  public Expr and(Expr other) {
    return chain("and", other, Binding.AND);
  }

  /** Returns {@code this or other}. */
  public Expr or(Expr other) {
    return chain("or", other, Binding.OR);
  }

  /** Returns {@code this = other}. */
  public Expr eq(Object other) {
    return compare("=", other);
  }

  /** Returns {@code this <> other}. */
  public Expr ne(Object other) {
    return compare("<>", other);
  }

  /** Returns {@code this < other}. */
  public Expr lt(Object other) {
    return compare("<", other);
  }

  /** Returns {@code this <= other}. */
  public Expr le(Object other) {
    return compare("<=", other);
  }

  /** Returns {@code this > other}. */
  public Expr gt(Object other) {
    return compare(">", other);
  }

  /** Returns {@code this >= other}. */
  public Expr ge(Object other) {
    return compare(">=", other);
  }

  /** Compares so that two NULLs are alike, and NULL differs from any value. */
  public Expr isDistinctFrom(@Nullable Object other) {
    return compare("is distinct from", other);
  }

  /** Matches a pattern in which {@code %} is any text and {@code _} any character. */
  public Expr like(Object pattern) {
    return compare("like", pattern);
  }

  /** Returns whether this lies in a range that includes both ends. */
  public Expr between(Object low, Object high) {
    return test("between " + operand(low) + " and " + operand(high));
  }

  /** Returns whether this is among the values; never, if there are none. */
  public Expr in(Collection<?> values) {
    return values.isEmpty() ? value(false) : test("in (" + list(values.stream()) + ")");
  }

  /** Returns whether this is among the values of a list {@link #param}. */
  public Expr in(Expr listParameter) {
    return test("in " + listParameter.atLeast(Binding.ATOM));
  }

  /** Returns {@code this is null}. */
  public Expr isNull() {
    return test("is null");
  }

  /** Returns {@code this is not null}. */
  public Expr isNotNull() {
    return test("is not null");
  }

  /** Returns {@code this + other}. */
  public Expr plus(Object other) {
    return chain("+", other, Binding.SUM);
  }

  /** Returns {@code this - other}. */
  public Expr minus(Object other) {
    return chain("-", other, Binding.SUM);
  }

  /** Returns {@code this * other}. */
  public Expr times(Object other) {
    return chain("*", other, Binding.PRODUCT);
  }

  /** Returns {@code this / other}, which does not truncate. */
  public Expr dividedBy(Object other) {
    return chain("/", other, Binding.PRODUCT);
  }

  /** Returns {@code -this}. */
  public Expr negate() {
    return new Expr("-" + atLeast(Binding.ATOM), Binding.SIGN);
  }

  /** Returns {@code this || other}. Parsers disagree on how that binds, so sums get parentheses. */
  public Expr concat(Object other) {
    String start = binding == Binding.CONCAT ? text : atLeast(Binding.ATOM);
    return new Expr(start + " || " + value(other).atLeast(Binding.ATOM), Binding.CONCAT);
  }

  /** Converts, and fails the run on a value that does not. */
  public Expr cast(Type type) {
    return atom("cast(" + text + " as " + Literals.type(type) + ")");
  }

  /** Converts, and gives NULL for a value that does not. */
  public Expr tryCast(Type type) {
    return atom("try_cast(" + text + " as " + Literals.type(type) + ")");
  }

  /** Returns a part of a date or a time, such as {@code "year"}. */
  public Expr extract(String part) {
    return atom("extract(" + Literals.word(part, "a part of a date") + " from " + text + ")");
  }

  /** Returns the count of values that are not NULL and differ. */
  public Expr countDistinct() {
    return atom("count(distinct " + text + ")");
  }

  /** Returns the sum of a group. */
  public Expr sum() {
    return call("sum", this);
  }

  /** Returns the mean of a group. */
  public Expr avg() {
    return call("avg", this);
  }

  /** Returns the least value of a group. */
  public Expr min() {
    return call("min", this);
  }

  /** Returns the greatest value of a group. */
  public Expr max() {
    return call("max", this);
  }

  /** Returns the value in a group's first row, by these keys or else by the flow's order. */
  public Expr first(SortKey... order) {
    return atom("first(" + text + orderBy(order) + ")");
  }

  /** Returns the value in a group's last row, by these keys or else by the flow's order. */
  public Expr last(SortKey... order) {
    return atom("last(" + text + orderBy(order) + ")");
  }

  /** Lets this aggregate see only the rows for which the condition is true. */
  public Expr filter(Expr condition) {
    return atom(text + " filter (where " + condition + ")");
  }

  /** Computes this aggregate or window function over a window. */
  public Expr over(Window window) {
    return atom(text + " over (" + window + ")");
  }

  /** Sorts by this, least first. */
  public Ordering asc() {
    return new Ordering(text + " asc", "", "");
  }

  /** Sorts by this, greatest first. */
  public Ordering desc() {
    return new Ordering(text + " desc", "", "");
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Expr expression && text.equals(expression.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  @Override
  public String toString() {
    return text;
  }

  static Expr atom(String text) {
    return new Expr(text, Binding.ATOM);
  }

  static String list(Stream<?> values) {
    return values.map(item -> value(item).text).collect(joining(", "));
  }

  static String orderBy(SortKey... keys) {
    return keys.length == 0 ? "" : " order by " + String.join(", ", SortKey.texts(keys));
  }

  private Expr chain(String operator, Object other, Binding level) {
    Expr right = value(other);
    String end = right.binding.compareTo(level) > 0 ? right.text : "(" + right + ")";
    return new Expr(atLeast(level) + " " + operator + " " + end, level);
  }

  private Expr compare(String operator, @Nullable Object other) {
    return test(operator + " " + operand(other));
  }

  private Expr test(String rest) {
    return new Expr(operand(this) + " " + rest, Binding.COMPARISON);
  }

  private static String operand(@Nullable Object value) {
    return value(value).atLeast(Binding.CONCAT);
  }

  private String atLeast(Binding level) {
    return binding.compareTo(level) >= 0 ? text : "(" + text + ")";
  }
}
