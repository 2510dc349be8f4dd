/** Expressions that write themselves as a plan does, and compute themselves one row at a time. */
@NullMarked
package dev.penstock.bench.random.expression;

import org.jspecify.annotations.NullMarked;
