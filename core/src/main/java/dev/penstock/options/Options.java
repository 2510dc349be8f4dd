package dev.penstock.options;

import dev.penstock.error.PlanException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An immutable set of options.
 *
 * @param <T> the class of the options
 */
public abstract class Options<T extends Options<T>> implements Cloneable {
  Options() {}

  /** Changes a copy. Fields hold immutable values, so a shallow copy will do. */
  @SuppressWarnings("unchecked")
  final T with(Consumer<T> change) {
    try {
      T copy = (T) clone();
      change.accept(copy);
      return copy;
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }

  static <E> List<E> plus(List<E> first, List<? extends E> more) {
    var all = new ArrayList<>(first);
    all.addAll(more);
    return Collections.unmodifiableList(all);
  }

  static <V> Map<String, V> plus(Map<String, V> first, String name, V value) {
    var all = new LinkedHashMap<>(first);
    all.put(name, value);
    return all;
  }

  static <V> V required(@Nullable V value, String option) {
    if (value == null) {
      throw new PlanException("\"" + option + "\" is missing.");
    }
    return value;
  }
}
