/** Distances between texts, counted in code points, and exact indexes for each. */
@NullMarked
package dev.penstock.match.text;

import org.jspecify.annotations.NullMarked;
