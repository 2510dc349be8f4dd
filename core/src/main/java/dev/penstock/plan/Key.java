package dev.penstock.plan;

/** A column of the left side and the column of the right side that it is matched with. */
public record Key(String left, String right) {}
