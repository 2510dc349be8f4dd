/**
 * The options of steps and files, with their defaults. Each class is immutable: a setter returns a
 * copy. {@code Flow} hands one to a lambda, as in {@code join(buyers, j -> j.keys("id"))}.
 */
@NullMarked
package dev.penstock.options;

import org.jspecify.annotations.NullMarked;
