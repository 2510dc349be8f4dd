/** How right and how fast join suggestions are. */
@NullMarked
package dev.penstock.bench.suggest;

import org.jspecify.annotations.NullMarked;
