package dev.penstock.plan;

import dev.penstock.error.PlanException;
import dev.penstock.type.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns Java values into the few classes that {@code rows} and a pivot's values are made of. */
public final class Constants {
  private Constants() {}

  /** Returns a Boolean, Long, BigDecimal, Double, String or null. Dates and times become text. */
  public static @Nullable Object of(@Nullable Object value) {
    if (value == null || value instanceof Boolean || value instanceof Double) {
      return value;
    }
    if (value instanceof Long
        || value instanceof Integer
        || value instanceof Short
        || value instanceof Byte) {
      return ((Number) value).longValue();
    }
    if (value instanceof Float) {
      return Double.valueOf(value.toString());
    }
    if (value instanceof BigInteger whole) {
      return new BigDecimal(whole);
    }
    if (value instanceof BigDecimal decimal) {
      return decimal.scale() < 0 ? decimal.setScale(0) : decimal;
    }
    if (value instanceof Enum<?> constant) {
      return constant.name();
    }
    if (value instanceof ZonedDateTime zoned) {
      return zoned.toOffsetDateTime().toString();
    }
    if (value instanceof CharSequence
        || value instanceof Character
        || value instanceof UUID
        || timeType(value).isPresent()) {
      return value.toString();
    }
    throw new PlanException(
        "a "
            + value.getClass().getName()
            + " cannot be a value. Give text, a number, a boolean or a java.time value.");
  }

  /** Returns the type of a date or a time, which its text no longer shows. */
  public static Optional<Type> timeType(@Nullable Object value) {
    if (value instanceof Instant || value instanceof ZonedDateTime) {
      return Optional.of(Type.TIMESTAMPTZ);
    }
    return Stream.of(Type.DATE, Type.TIME, Type.TIMESTAMP, Type.TIMESTAMPTZ)
        .filter(type -> type.kind().javaClass().isInstance(value))
        .findFirst();
  }
}
