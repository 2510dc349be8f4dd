package dev.penstock.plan;

/** Starts a flow. */
public record From(Source source) implements Step {}
