package dev.penstock.plan;

/**
 * One definition for every column that a pattern matches.
 *
 * @param match an expression over a column's {@code name}, {@code type} and {@code position}
 * @param name an expression for the new name, in which {@code $$} is the column's name
 * @param value an expression in which {@code $$} is the column's value
 */
public record Each(String match, String name, String value) {}
