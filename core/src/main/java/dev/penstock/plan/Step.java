package dev.penstock.plan;

import java.util.Locale;
import java.util.Optional;

/** One step of a flow. */
public sealed interface Step
    permits From,
        Select,
        Drop,
        Rename,
        Derive,
        DeriveEach,
        DeriveByExample,
        Filter,
        Cast,
        Sort,
        Limit,
        Distinct,
        Deduplicate,
        Aggregate,
        Pivot,
        Unpivot,
        Combine,
        Assert,
        Cache,
        Join,
        AsofJoin,
        FuzzyJoin,
        GeoJoin {
  /** Returns the step's name in a plan file, such as {@code fuzzy_join}. */
  default String keyword() {
    return getClass().getSimpleName().replaceAll("(?<=.)(?=[A-Z])", "_").toLowerCase(Locale.ROOT);
  }

  /** Returns what the step reads besides the step before it. */
  default Optional<Source> reads() {
    return Optional.empty();
  }
}
