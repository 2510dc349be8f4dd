package dev.penstock.resolve;

import dev.penstock.dialect.Dialect;
import dev.penstock.function.Functions;
import dev.penstock.schema.Catalog;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/**
 * What a plan is resolved against.
 *
 * @param catalog the database's tables
 * @param dialect its engine, which may refuse a function
 * @param functions the functions that expressions may call
 * @param reader runs a tree at once, for a step whose columns depend on the data
 */
public record Environment(
    Catalog catalog,
    Dialect dialect,
    Functions functions,
    Function<RelNode, List<@Nullable Object[]>> reader) {}
