package dev.penstock.plan;

/** Removes repeated rows. */
public record Distinct() implements Step {}
