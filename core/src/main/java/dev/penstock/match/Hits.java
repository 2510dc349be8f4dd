package dev.penstock.match;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The right rows found for one left key: all of them, or the nearest few. */
final class Hits {
  /** A right row. The nearer comes first, then the one that was read first. */
  record Hit(Rows right, double distance) implements Comparable<Hit> {
    @Override
    public int compareTo(Hit other) {
      int order = Double.compare(Rounding.steps(distance), Rounding.steps(other.distance));
      return order != 0 ? order : Long.compare(right.position, other.right.position);
    }
  }

  final Rows left;
  final List<Hit> found = new ArrayList<>(0);

  Hits(Rows left) {
    this.left = left;
  }

  /** Adds those rows of a chain that are among the nearest {@code limit} so far. */
  void add(Rows chain, double distance, int limit) {
    for (Rows row = chain; row != null; row = row.next) {
      Hit hit = new Hit(row, distance);
      if (limit == PairFinder.ALL) {
        found.add(hit);
        continue;
      }
      int place = -Collections.binarySearch(found, hit) - 1;
      if (place == limit) {
        return;
      }
      if (found.size() == limit) {
        found.remove(limit - 1);
      }
      found.add(place, hit);
    }
  }

  double reach(int limit) {
    return found.size() < limit
        ? Double.POSITIVE_INFINITY
        : found.get(limit - 1).distance + 2 / Rounding.STEPS;
  }
}
