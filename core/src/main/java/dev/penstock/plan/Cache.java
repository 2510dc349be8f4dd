package dev.penstock.plan;

import org.jspecify.annotations.Nullable;

/** Computes the flow once: for this run or, when a table is named, until the plan changes. */
public record Cache(@Nullable String table) implements Step {}
