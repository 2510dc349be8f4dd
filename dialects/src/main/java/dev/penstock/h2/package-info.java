/** H2 2.x, embedded or as a server. */
@NullMarked
package dev.penstock.h2;

import org.jspecify.annotations.NullMarked;
