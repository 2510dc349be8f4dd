/** Writes rows in each format, to a terminal, a pipe or a file. */
@NullMarked
package dev.penstock.cli.output;

import org.jspecify.annotations.NullMarked;
