package dev.penstock.options;

import dev.penstock.plan.DeriveByExample;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The source columns and the examples of a {@code derive_by_example} step. It is immutable. */
public final class ByExampleOptions {
  private final List<String> from;
  private final List<List<@Nullable Object>> examples;

  /** Has neither yet. */
  public ByExampleOptions() {
    this(List.of(), List.of());
  }

  private ByExampleOptions(List<String> from, List<List<@Nullable Object>> examples) {
    this.from = from;
    this.examples = examples;
  }

  /** Adds source columns. */
  public ByExampleOptions from(String... columns) {
    return new ByExampleOptions(
        Stream.concat(from.stream(), Stream.of(columns)).toList(), examples);
  }

  /** Adds an example: a value for each source column, and then what they should give. */
  public ByExampleOptions example(@Nullable Object... values) {
    var more = new ArrayList<>(examples);
    more.add(Arrays.asList(values.clone()));
    return new ByExampleOptions(from, more);
  }

  /** Returns the step that derives a column of this name. */
  public DeriveByExample toStep(String name) {
    return new DeriveByExample(from, name, examples);
  }
}
