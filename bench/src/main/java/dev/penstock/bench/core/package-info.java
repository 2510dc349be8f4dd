/** Measurements of compiling, loading, staging and the calls that a DAO makes. */
@NullMarked
package dev.penstock.bench.core;

import org.jspecify.annotations.NullMarked;
