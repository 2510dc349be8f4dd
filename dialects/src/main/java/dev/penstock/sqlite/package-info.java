/**
 * SQLite, which has five kinds of value and so stores dates as ISO text and decimals as doubles.
 */
@NullMarked
package dev.penstock.sqlite;

import org.jspecify.annotations.NullMarked;
