package dev.penstock.options;

import dev.penstock.plan.Cast;
import dev.penstock.type.Type;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The options of {@code cast}, which fails on a cell that does not convert unless told. */
public final class CastOptions extends Options<CastOptions> {
  private Map<String, Type> columns = Map.of();
  private @Nullable String format;
  private Cast.OnError onError = Cast.OnError.FAIL;

  /** Adds a column to convert. */
  public CastOptions column(String name, Type type) {
    return with(o -> o.columns = plus(columns, name, type));
  }

  /** Sets a {@code java.time} pattern, or a number pattern such as {@code #.##0,00}. */
  public CastOptions format(String pattern) {
    return with(o -> o.format = pattern);
  }

  /** Says what a cell that does not convert does. */
  public CastOptions onError(Cast.OnError onError) {
    return with(o -> o.onError = onError);
  }

  /** Returns the step. */
  public Cast toStep() {
    return new Cast(columns, format, onError);
  }
}
