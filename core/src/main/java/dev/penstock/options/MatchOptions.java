package dev.penstock.options;

import dev.penstock.dsl.SortKey;
import dev.penstock.plan.How;
import dev.penstock.plan.Key;
import dev.penstock.plan.Route;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the fuzzy and the geo join share. Both are left joins unless told.
 *
 * @param <T> the options of one of them
 */
public abstract class MatchOptions<T extends MatchOptions<T>> extends AnyJoinOptions<T> {
  List<Key> exactKeys = List.of();
  List<String> tieBreak = List.of();
  @Nullable String distance;
  Route route = Route.AUTO;

  MatchOptions() {
    super(How.LEFT);
  }

  /** Adds columns that must be equal and have the same name on both sides. */
  public T exactKeys(String... names) {
    return with(o -> o.exactKeys = plus(exactKeys, onBothSides(names)));
  }

  /** Adds a left and a right column that must be equal. */
  public T exactKey(String left, String right) {
    return with(o -> o.exactKeys = plus(exactKeys, List.of(new Key(left, right))));
  }

  /** Orders matches at the same distance, by sort keys over the right columns. */
  public T tieBreak(String... sortKeys) {
    return with(o -> o.tieBreak = List.of(sortKeys));
  }

  /** Orders matches at the same distance by built keys. */
  public T tieBreak(SortKey... keys) {
    return tieBreak(SortKey.texts(keys));
  }

  /** Adds a column of this name for the distance. */
  public T distance(String name) {
    return with(o -> o.distance = name);
  }

  /** Says where the pairs are found. */
  public T route(Route route) {
    return with(o -> o.route = route);
  }
}
