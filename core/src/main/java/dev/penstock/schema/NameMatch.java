package dev.penstock.schema;

import static java.util.stream.Collectors.joining;

import dev.penstock.error.PlanException;
import dev.penstock.error.Suggestion;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The one rule for names: an exact match, else the only match ignoring case. */
public final class NameMatch {
  private NameMatch() {}

  /**
   * Returns the candidate that has the name.
   *
   * @param noun what the candidates are, for the message when several match
   */
  public static <T> Optional<T> find(
      String name, Collection<T> candidates, Function<T, String> nameOf, String noun) {
    for (T candidate : candidates) {
      if (nameOf.apply(candidate).equals(name)) {
        return Optional.of(candidate);
      }
    }
    List<T> alike =
        candidates.stream()
            .filter(candidate -> nameOf.apply(candidate).equalsIgnoreCase(name))
            .toList();
    if (alike.size() > 1) {
      String names = alike.stream().map(nameOf).collect(joining("\" or \"", "\"", "\""));
      throw new PlanException(
              noun + " \"" + name + "\" could be " + names + ". Write it in the same case.")
          .about(name, 0);
    }
    return alike.stream().findFirst();
  }

  /** Returns the position of a name in a list, or -1. */
  public static int indexOf(String name, List<String> names, String noun) {
    int exact = names.indexOf(name);
    return exact >= 0
        ? exact
        : find(name, names, Function.identity(), noun).map(names::indexOf).orElse(-1);
  }

  /** Returns the position of a name in a list, or throws with a suggestion. */
  public static int require(String name, List<String> names, String noun) {
    int index = indexOf(name, names, noun);
    if (index < 0) {
      throw missing(name, names, noun).about(name, 0);
    }
    return index;
  }

  /** Returns the wanted name or, if one that matches it is taken, that name with a number. */
  public static String free(String wanted, Collection<String> taken) {
    String name = wanted;
    for (int n = 2; taken.stream().anyMatch(name::equalsIgnoreCase); n++) {
      name = wanted + "_" + n;
    }
    return name;
  }

  /** Returns the exception for a name that is not among the known ones. */
  public static PlanException missing(String name, Collection<String> names, String noun) {
    return new PlanException("no " + noun + " \"" + name + "\". " + Suggestion.among(name, names));
  }
}
