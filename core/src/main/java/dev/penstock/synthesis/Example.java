package dev.penstock.synthesis;

import static java.util.stream.Collectors.joining;

import dev.penstock.type.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one row should give.
 *
 * @param inputs a value or NULL for each source column
 * @param output text, a number, a boolean or NULL
 */
public record Example(List<@Nullable Object> inputs, @Nullable Object output) {
  /** Copies the inputs. */
  public Example {
    inputs = Collections.unmodifiableList(new ArrayList<>(inputs));
  }

  /** Returns an example from its inputs followed by its output. */
  public static Example of(List<? extends @Nullable Object> values) {
    int last = values.size() - 1;
    return new Example(new ArrayList<@Nullable Object>(values.subList(0, last)), values.get(last));
  }

  @Override
  public String toString() {
    return inputs.stream().map(Values::quote).collect(joining(", "))
        + " -> "
        + Values.quote(output);
  }
}
