/** The few exceptions that Penstock throws. */
@NullMarked
package dev.penstock.error;

import org.jspecify.annotations.NullMarked;
