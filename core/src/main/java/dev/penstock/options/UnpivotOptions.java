package dev.penstock.options;

import dev.penstock.plan.Selector;
import dev.penstock.plan.Unpivot;
import java.util.List;

/**
 * The options of {@code unpivot}. The new columns are {@code name} and {@code value} unless told.
 */
public final class UnpivotOptions extends Options<UnpivotOptions> {
  private List<Selector> columns = List.of();
  private String namesTo = "name";
  private String valuesTo = "value";

  /** Adds columns to turn into rows. */
  public UnpivotOptions columns(String... names) {
    return columns(Selector.names(names));
  }

  /** Adds columns to turn into rows, by name or by pattern. */
  public UnpivotOptions columns(List<Selector> selectors) {
    return with(o -> o.columns = plus(columns, selectors));
  }

  /** Names the column that takes the names. */
  public UnpivotOptions namesTo(String name) {
    return with(o -> o.namesTo = name);
  }

  /** Names the column that takes the values. */
  public UnpivotOptions valuesTo(String name) {
    return with(o -> o.valuesTo = name);
  }

  /** Returns the step. */
  public Unpivot toStep() {
    return new Unpivot(columns, namesTo, valuesTo);
  }
}
