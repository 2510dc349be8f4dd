package dev.penstock.dsl;

/** An expression with a direction. NULLs come last unless told. */
public final class Ordering implements SortKey {
  private final String key;
  private final String nulls;
  private final String collation;

  Ordering(String key, String nulls, String collation) {
    this.key = key;
    this.nulls = nulls;
    this.collation = collation;
  }

  /** Puts NULLs first. */
  public Ordering nullsFirst() {
    return new Ordering(key, " nulls first", collation);
  }

  /** Puts NULLs last. */
  public Ordering nullsLast() {
    return new Ordering(key, " nulls last", collation);
  }

  /** Uses the database's own collation and NULL order, and so its indexes. */
  public Ordering nativeOrder() {
    return new Ordering(key, nulls, " native");
  }

  @Override
  public String toString() {
    return key + nulls + collation;
  }
}
