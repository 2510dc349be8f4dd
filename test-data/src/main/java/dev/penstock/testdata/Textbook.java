package dev.penstock.testdata;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Each distance as a textbook gives it, with no thought of speed: the oracle for the joins. */
public final class Textbook {
  private Textbook() {}

  /** The distance under the metric of this name, in either case. */
  public static double distance(String metric, String left, String right) {
    int[] a = left.codePoints().toArray();
    int[] b = right.codePoints().toArray();
    return switch (metric.toLowerCase(Locale.ROOT)) {
      case "levenshtein" -> edits(a, b, false);
      case "osa" -> edits(a, b, true);
      case "damerau_levenshtein" -> lowranceWagner(a, b);
      case "hamming" ->
          IntStream.range(0, Math.max(a.length, b.length))
              .filter(i -> i >= a.length || i >= b.length || a[i] != b[i])
              .count();
      case "jaro_winkler" -> 1 - jaroWinkler(a, b);
      case "jaccard" -> 1 - shared(a, b) / (bigrams(a).size() + bigrams(b).size() - shared(a, b));
      case "cosine" -> 1 - shared(a, b) / Math.sqrt(bigrams(a).size() * bigrams(b).size());
      default -> throw new IllegalArgumentException(metric);
    };
  }

  /** The great-circle distance in kilometres, by Vincenty's formula for a sphere. */
  public static double kilometres(double lat1, double lon1, double lat2, double lon2) {
    double p = Math.toRadians(lat1);
    double q = Math.toRadians(lat2);
    double turn = Math.toRadians(lon2 - lon1);
    double across =
        Math.hypot(
            Math.cos(q) * Math.sin(turn),
            Math.cos(p) * Math.sin(q) - Math.sin(p) * Math.cos(q) * Math.cos(turn));
    double along = Math.sin(p) * Math.sin(q) + Math.cos(p) * Math.cos(q) * Math.cos(turn);
    return 6371.0088 * Math.atan2(across, along);
  }

  private static int[][] table(int[] a, int[] b) {
    int[][] d = new int[a.length + 1][b.length + 1];
    for (int i = 0; i <= a.length; i++) {
      d[i][0] = i;
    }
    Arrays.setAll(d[0], j -> j);
    return d;
  }

  private static int step(int[][] d, int[] a, int[] b, int i, int j) {
    int substitute = d[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
    return Math.min(substitute, Math.min(d[i - 1][j], d[i][j - 1]) + 1);
  }

  private static int edits(int[] a, int[] b, boolean swaps) {
    int[][] d = table(a, b);
    for (int i = 1; i <= a.length; i++) {
      for (int j = 1; j <= b.length; j++) {
        d[i][j] = step(d, a, b, i, j);
        if (swaps && i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
          d[i][j] = Math.min(d[i][j], d[i - 2][j - 2] + 1);
        }
      }
    }
    return d[a.length][b.length];
  }

  private static int lowranceWagner(int[] a, int[] b) {
    int[][] d = table(a, b);
    Map<Integer, Integer> lastRow = new HashMap<>();
    for (int i = 1; i <= a.length; i++) {
      int l = 0;
      for (int j = 1; j <= b.length; j++) {
        int k = lastRow.getOrDefault(b[j - 1], 0);
        d[i][j] = step(d, a, b, i, j);
        if (k > 0 && l > 0) {
          d[i][j] = Math.min(d[i][j], d[k - 1][l - 1] + (i - k - 1) + 1 + (j - l - 1));
        }
        l = a[i - 1] == b[j - 1] ? j : l;
      }
      lastRow.put(a[i - 1], i);
    }
    return d[a.length][b.length];
  }

  private static double jaroWinkler(int[] a, int[] b) {
    int window = Math.max(0, Math.max(a.length, b.length) / 2 - 1);
    boolean[] taken = new boolean[b.length];
    List<Integer> fromA = new ArrayList<>();
    for (int i = 0; i < a.length; i++) {
      for (int j = Math.max(0, i - window); j <= Math.min(b.length - 1, i + window); j++) {
        if (!taken[j] && a[i] == b[j]) {
          taken[j] = true;
          fromA.add(a[i]);
          break;
        }
      }
    }
    if (fromA.isEmpty()) {
      return a.length + b.length == 0 ? 1 : 0;
    }
    int[] fromB = IntStream.range(0, b.length).filter(j -> taken[j]).map(j -> b[j]).toArray();
    long swaps = IntStream.range(0, fromB.length).filter(i -> fromA.get(i) != fromB[i]).count() / 2;
    double m = fromB.length;
    double jaro = (m / a.length + m / b.length + (m - swaps) / m) / 3;
    int prefix = 0;
    while (prefix < Math.min(4, Math.min(a.length, b.length)) && a[prefix] == b[prefix]) {
      prefix++;
    }
    return jaro > 0.7 + 1e-13 ? jaro + prefix * 0.1 * (1 - jaro) : jaro;
  }

  private static Set<String> bigrams(int[] points) {
    return IntStream.range(0, Math.max(1, points.length - 1))
        .mapToObj(i -> new String(points, i, Math.min(2, points.length)))
        .collect(Collectors.toSet());
  }

  private static double shared(int[] a, int[] b) {
    return bigrams(a).stream().filter(bigrams(b)::contains).count();
  }
}
