package dev.penstock.plan;

/** A column's name and the expression that gives its value. */
public record Definition(String name, String expression) {}
