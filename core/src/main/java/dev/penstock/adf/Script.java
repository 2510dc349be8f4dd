package dev.penstock.adf;

import java.util.List;

/** A parsed script. */
record Script(List<Node> parameters, List<Statement> statements) {}
