/** Splits trees into as few SELECTs as keep their meaning, and prints them with jOOQ. */
@NullMarked
package dev.penstock.print;

import org.jspecify.annotations.NullMarked;
