package dev.penstock.plan;

/** Which rows a join keeps. */
public enum How {
  INNER,
  LEFT,
  RIGHT,
  FULL,
  /** Left rows that have a match, with the left columns only. */
  SEMI,
  /** Left rows that have no match, with the left columns only. */
  ANTI,
  /** Right rows that have no match; the left columns are NULL. */
  RIGHT_ANTI,
  /** Rows of either side that have no match. */
  FULL_ANTI,
  CROSS
}
