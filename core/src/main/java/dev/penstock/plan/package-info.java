/** A plan as immutable records, shared by the Java API and plan files. Expressions stay text. */
@NullMarked
package dev.penstock.plan;

import org.jspecify.annotations.NullMarked;
