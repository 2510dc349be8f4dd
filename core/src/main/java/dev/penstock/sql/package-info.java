/** Typed pieces of SQL on top of jOOQ, and statements that render for one run. */
@NullMarked
package dev.penstock.sql;

import org.jspecify.annotations.NullMarked;
