/** PostgreSQL 15 and later. */
@NullMarked
package dev.penstock.postgres;

import org.jspecify.annotations.NullMarked;
