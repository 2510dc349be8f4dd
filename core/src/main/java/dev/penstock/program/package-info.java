/**
 * What compiling gives: the one value that {@code run}, {@code sql} and {@code explain} all use.
 */
@NullMarked
package dev.penstock.program;

import org.jspecify.annotations.NullMarked;
