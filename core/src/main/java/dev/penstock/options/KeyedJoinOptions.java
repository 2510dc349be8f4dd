package dev.penstock.options;

import dev.penstock.plan.How;
import dev.penstock.plan.Key;
import java.util.List;

/**
 * A join that takes {@code keys}.
 *
 * @param <T> the options of one kind of join
 */
public abstract class KeyedJoinOptions<T extends KeyedJoinOptions<T>> extends AnyJoinOptions<T> {
  List<Key> keys = List.of();

  KeyedJoinOptions(How how) {
    super(how);
  }

  /** Adds keys that have the same name on both sides. */
  public T keys(String... names) {
    return with(o -> o.keys = plus(keys, onBothSides(names)));
  }

  /** Adds a key that pairs a left column with a right one. */
  public T key(String left, String right) {
    return with(o -> o.keys = plus(keys, List.of(new Key(left, right))));
  }
}
