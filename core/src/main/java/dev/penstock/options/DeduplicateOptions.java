package dev.penstock.options;

import dev.penstock.dsl.SortKey;
import dev.penstock.plan.Deduplicate;
import java.util.List;

/** The options of {@code deduplicate}, which keeps the first row of each group unless told. */
public final class DeduplicateOptions extends Options<DeduplicateOptions> {
  private List<String> by = List.of();
  private List<String> order = List.of();
  private Deduplicate.Keep keep = Deduplicate.Keep.FIRST;

  /** Adds columns that make a group. Required. */
  public DeduplicateOptions by(String... names) {
    return with(o -> o.by = plus(by, List.of(names)));
  }

  /** Orders each group by these sort keys instead of the flow's. */
  public DeduplicateOptions order(String... sortKeys) {
    return with(o -> o.order = List.of(sortKeys));
  }

  /** Orders each group by built keys. */
  public DeduplicateOptions order(SortKey... keys) {
    return order(SortKey.texts(keys));
  }

  /** Says which end of the order survives. */
  public DeduplicateOptions keep(Deduplicate.Keep keep) {
    return with(o -> o.keep = keep);
  }

  /** Returns the step. */
  public Deduplicate toStep() {
    return new Deduplicate(by, order, keep);
  }
}
