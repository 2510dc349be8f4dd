package dev.penstock.plan;

/** Where a fuzzy or geo join finds its pairs. Both routes give the same rows. */
public enum Route {
  /** The engine's default. */
  AUTO,
  /** Equi-joins in one statement; no row leaves the database. */
  SQL,
  /** An index of the right keys, probed on all cores. */
  JAVA
}
