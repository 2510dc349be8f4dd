package dev.penstock.error;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Words the end of a message about a name that was not found. */
public final class Suggestion {
  private static final int MOST_LISTED = 12;

  private Suggestion() {}

  /** Returns {@code Did you mean "x"?} for a near name, else a list of the known ones. */
  public static String among(String wrong, Collection<String> known) {
    return nearest(wrong, known)
        .map(name -> "Did you mean \"" + name + "\"?")
        .orElseGet(() -> list(known));
  }

  /** Returns the known name that a slip of the fingers would explain. */
  public static Optional<String> nearest(String wrong, Collection<String> known) {
    var distance = new DamerauLevenshteinDistance(Math.min(3, (wrong.length() + 2) / 3));
    String typed = wrong.toLowerCase(Locale.ROOT);
    ToIntFunction<String> edits = name -> distance.apply(typed, name.toLowerCase(Locale.ROOT));
    return known.stream()
        .filter(name -> edits.applyAsInt(name) >= 0)
        .min(Comparator.comparingInt(edits));
  }

  private static String list(Collection<String> known) {
    if (known.isEmpty()) {
      return "There are none.";
    }
    String first = known.stream().limit(MOST_LISTED).collect(joining(", "));
    int more = known.size() - MOST_LISTED;
    return "Choose from: " + first + (more > 0 ? " and " + more + " more." : ".");
  }
}
