/** Turns rows into the caller's records, beans and single values. */
@NullMarked
package dev.penstock.mapping;

import org.jspecify.annotations.NullMarked;
