/** The text metrics in SQL's procedural language, for the engines that run it. */
@NullMarked
package dev.penstock.routines;

import org.jspecify.annotations.NullMarked;
