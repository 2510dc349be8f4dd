package dev.penstock.options;

import dev.penstock.dsl.Expr;
import dev.penstock.plan.Constants;
import dev.penstock.plan.Pivot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The options of {@code pivot}. */
public final class PivotOptions extends Options<PivotOptions> {
  private List<String> by = List.of();
  private @Nullable String column;
  private @Nullable List<@Nullable Object> values;
  private @Nullable String compute;

  /** Adds columns that make a row. */
  public PivotOptions by(String... names) {
    return with(o -> o.by = plus(by, List.of(names)));
  }

  /** Names the column whose values become columns. Required. */
  public PivotOptions column(String name) {
    return with(o -> o.column = name);
  }

  /** Lists those values. Without them, they are read from the data. */
  public PivotOptions values(List<?> values) {
    return with(o -> o.values = values.stream().<@Nullable Object>map(Constants::of).toList());
  }

  /** Sets the aggregate that fills each cell. Required. */
  public PivotOptions compute(String aggregate) {
    return with(o -> o.compute = aggregate);
  }

  /** Sets the aggregate, from a built expression. */
  public PivotOptions compute(Expr aggregate) {
    return compute(aggregate.toString());
  }

  /** Returns the step. */
  public Pivot toStep() {
    return new Pivot(by, required(column, "column"), values, required(compute, "compute"));
  }
}
