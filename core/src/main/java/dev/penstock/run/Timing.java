package dev.penstock.run;

import java.time.Duration;

/**
 * Where the time of one call went.
 *
 * @param plan checking and compiling the plan, when it was prepared
 * @param load copying files into the database, unless an index was built on the way
 * @param execute everything else up to the last row: checks, staging, indexes and the query
 * @param rows the rows fetched or written
 */
public record Timing(Duration plan, Duration load, Duration execute, long rows) {}
