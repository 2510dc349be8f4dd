package dev.penstock.bench.speed;

import java.util.Locale;

/** A row of the table of results. */
record Figure(String measure, String target, String measured, boolean met) {
  static final String HEADER = "| Measure | Target | Measured | Met |\n|---|---|---|---|";

  static String times(double ratio) {
    return String.format(Locale.ROOT, ratio < 10 ? "%.2fx" : "%.0fx", ratio);
  }

  @Override
  public String toString() {
    return "| " + String.join(" | ", measure, target, measured, met ? "yes" : "no") + " |";
  }
}
