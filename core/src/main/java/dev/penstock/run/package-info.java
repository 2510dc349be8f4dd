/** Runs programs over JDBC: connections, transactions, temporary tables, time limits and rows. */
@NullMarked
package dev.penstock.run;

import org.jspecify.annotations.NullMarked;
