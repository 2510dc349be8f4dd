/** Builds expressions from Java values, with every name and every piece of text quoted. */
@NullMarked
package dev.penstock.dsl;

import org.jspecify.annotations.NullMarked;
