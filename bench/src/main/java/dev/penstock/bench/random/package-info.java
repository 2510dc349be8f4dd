/** Compares random plans on real engines with an interpreter, and shrinks any difference. */
@NullMarked
package dev.penstock.bench.random;

import org.jspecify.annotations.NullMarked;
