package dev.penstock.run;

import dev.penstock.sql.Arguments;
import java.sql.Connection;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How one call is to run.
 *
 * @param arguments the values of the parameters
 * @param connection the caller's connection; null to borrow one
 * @param timeout the longest that the whole call may take
 * @param cancellation stops the call
 */
public record Request(
    Arguments arguments,
    @Nullable Connection connection,
    @Nullable Duration timeout,
    @Nullable Cancellation cancellation) {
  /** Returns a call on a borrowed connection, with no limit. */
  public static Request of(Arguments arguments) {
    return new Request(arguments, null, null, null);
  }
}
