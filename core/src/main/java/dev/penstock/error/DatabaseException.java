package dev.penstock.error;

import java.sql.SQLException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The database refused, failed, timed out or was told to stop. */
public final class DatabaseException extends PenstockException {
  /** The {@link #sqlState} of a call that timed out or was cancelled, on every engine. */
  public static final String CANCELLED = "57014";

  private static final long serialVersionUID = 1L;

  private final @Nullable String sqlState;

  /** Creates an exception that keeps the SQLState of its cause. */
  public DatabaseException(String message, SQLException cause) {
    super(message, cause);
    this.sqlState = cause.getSQLState();
  }

  /** Returns the five-character SQLState, if the driver gave one. */
  public Optional<String> sqlState() {
    return Optional.ofNullable(sqlState);
  }
}
