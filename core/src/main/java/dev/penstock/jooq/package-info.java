/**
 * Flows from jOOQ queries, and flows inside them. The only public package that shows jOOQ's types.
 */
@NullMarked
package dev.penstock.jooq;

import org.jspecify.annotations.NullMarked;
