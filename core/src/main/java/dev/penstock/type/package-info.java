/** Penstock's types, and the Java values that stand for them. */
@NullMarked
package dev.penstock.type;

import org.jspecify.annotations.NullMarked;
