package dev.penstock.type;

/** A named, typed column of a flow or a file. */
public record Column(String name, Type type) {}
