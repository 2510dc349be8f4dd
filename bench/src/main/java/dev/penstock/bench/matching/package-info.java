/** Measurements of fuzzy and geo joins. */
@NullMarked
package dev.penstock.bench.matching;

import org.jspecify.annotations.NullMarked;
