package dev.penstock.plan;

import dev.penstock.error.PlanException;
import dev.penstock.type.Type;
import dev.penstock.type.Values;
import java.math.BigDecimal;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns Java values into the few classes that {@code rows} and a pivot's values are made of. */
public final class Constants {
  private Constants() {}

  /** Returns a Boolean, Long, BigDecimal, Double, String or null. Dates and times become text. */
  public static @Nullable Object of(@Nullable Object value) {
    if (value == null) {
      return null;
    }
    Object normal = Values.normalised(value);
    if (normal instanceof BigDecimal decimal) {
      return decimal.scale() < 0 ? decimal.setScale(0) : decimal;
    }
    if (timeType(normal).isPresent()) {
      return Values.format(normal);
    }
    if (!Values.typeOf(normal).is(Type.Kind.UNKNOWN)
        && !Values.typeOf(normal).is(Type.Kind.OTHER)) {
      return normal;
    }
    throw new PlanException(
        "a "
            + value.getClass().getName()
            + " cannot be a value. Give text, a number, a boolean or a java.time value.");
  }

  /** Returns the type of a date or a time, which its text no longer shows. */
  public static Optional<Type> timeType(@Nullable Object value) {
    return Optional.ofNullable(value)
        .map(Values::normalised)
        .map(Values::typeOf)
        .filter(type -> type.isDated() || type.is(Type.Kind.TIME));
  }
}
