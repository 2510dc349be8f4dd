package dev.penstock.dsl;

import org.jspecify.annotations.Nullable;

/** A {@code case} expression being built, from {@link Expr#when}. Immutable. */
public final class Case {
  private final String branches;

  Case(String branches) {
    this.branches = branches;
  }

  /** Adds a branch. */
  public Case when(Expr condition, @Nullable Object result) {
    return new Case(branches + " when " + condition + " then " + Expr.value(result));
  }

  /** Ends with the value for rows that no branch takes, which may be null. */
  public Expr otherwise(@Nullable Object result) {
    return Expr.atom("case" + branches + " else " + Expr.value(result) + " end");
  }
}
