/** Trino, which has no temporary tables and leaves storage and transactions to its connectors. */
@NullMarked
package dev.penstock.trino;

import org.jspecify.annotations.NullMarked;
