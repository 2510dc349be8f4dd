package dev.penstock.bench.core;

import java.util.Arrays;
import java.util.Locale;

/** Times work and prints the results as rows of a Markdown table. */
public final class Stopwatch {
  private Stopwatch() {}

  /** Something to time. */
  public interface Work {
    /** Does it once. */
    void run() throws Exception;
  }

  /** Returns how long it takes once. */
  public static double millis(Work work) throws Exception {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e6;
  }

  /** Returns each piece's median time. They take turns, so that a busy moment slows them alike. */
  public static double[] medians(int warmUps, int rounds, Work... pieces) throws Exception {
    double[][] times = new double[pieces.length][rounds];
    for (int round = -warmUps; round < rounds; round++) {
      for (int turn = 0; turn < pieces.length; turn++) {
        int piece = Math.floorMod(turn + round, pieces.length);
        times[piece][Math.max(0, round)] = millis(pieces[piece]);
      }
    }
    return Arrays.stream(times)
        .mapToDouble(each -> Arrays.stream(each).sorted().toArray()[rounds / 2])
        .toArray();
  }

  static void report(String what, double millis) {
    System.out.printf(Locale.ROOT, "| %s | %s | | |%n", what, time(millis));
  }

  static void report(String what, double millis, String peer, double peerMillis) {
    System.out.printf(
        Locale.ROOT,
        "| %s | %s | %s: %s | %.3g |%n",
        what,
        time(millis),
        peer,
        time(peerMillis),
        millis / peerMillis);
  }

  /** A fast wrong answer is no result. */
  static void requireSame(Object expected, Object actual) {
    if (!expected.equals(actual)) {
      throw new IllegalStateException("expected " + expected + ", got " + actual);
    }
  }

  /** Returns a time for people. */
  public static String time(double millis) {
    return millis >= 1000
        ? String.format(Locale.ROOT, "%.1f s", millis / 1000)
        : String.format(Locale.ROOT, "%.3g ms", millis);
  }
}
