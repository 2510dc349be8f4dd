/** What Penstock knows of a database's tables. */
@NullMarked
package dev.penstock.schema;

import org.jspecify.annotations.NullMarked;
