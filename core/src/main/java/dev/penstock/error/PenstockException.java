package dev.penstock.error;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** The root of every exception that Penstock throws. Its message is written for the user. */
public abstract sealed class PenstockException extends RuntimeException
    permits PlanException, DataException, DatabaseException {
  private static final long serialVersionUID = 1L;

  PenstockException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
