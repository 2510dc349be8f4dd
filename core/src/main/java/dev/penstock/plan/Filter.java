package dev.penstock.plan;

/** Keeps the rows for which the condition is true. */
public record Filter(String condition) implements Step {}
