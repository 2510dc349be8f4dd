package dev.penstock.error;

/** The plan is sound but the data is not: a failed check, a broken file, an unexpected count. */
public final class DataException extends PenstockException {
  private static final long serialVersionUID = 1L;

  /** Creates an exception whose message names the offending value. */
  public DataException(String message) {
    super(message, null);
  }

  /** Creates an exception that a lower layer caused. */
  public DataException(String message, Throwable cause) {
    super(message, cause);
  }
}
