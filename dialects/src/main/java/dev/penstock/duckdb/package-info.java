/** DuckDB, which also reads Parquet files for every other engine. */
@NullMarked
package dev.penstock.duckdb;

import org.jspecify.annotations.NullMarked;
