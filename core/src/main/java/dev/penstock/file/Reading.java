package dev.penstock.file;

import dev.penstock.type.Column;
import org.jspecify.annotations.Nullable;

/**
 * How a column's cells become values.
 *
 * @param declared whether the plan gave the type, which then admits spellings such as 007
 * @param optional whether a file may lack the column
 * @param mark the decimal mark
 * @param dayFirst whether 01/02/2024 is in February
 * @param doubt why the column stayed text, if it looks like something else
 */
record Reading(
    Column column,
    boolean declared,
    boolean optional,
    char mark,
    boolean dayFirst,
    @Nullable DatePattern pattern,
    @Nullable String doubt) {}
