package dev.penstock.sqlite;

import dev.penstock.error.DataException;
import dev.penstock.type.Type;
import dev.penstock.type.Values;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Converts between Penstock's values and SQLite's, which are longs, doubles, text and bytes. */
final class Storage {
  /** The digits of a decimal that a double keeps. */
  private static final MathContext KEPT = new MathContext(15);

  private Storage() {}

  /**
   * Times are spelled one way, in UTC and with no zeros at the end, so that they compare as text.
   */
  static Object of(Object value) {
    if (value instanceof String || value instanceof Long || value instanceof byte[]) {
      return value;
    } else if (value instanceof Double number) {
      if (number.isNaN()) {
        throw new DataException("SQLite cannot hold NaN: it would become NULL.");
      }
      return number;
    } else if (value instanceof Boolean truth) {
      return truth ? 1L : 0L;
    } else if (value instanceof BigDecimal number) {
      boolean whole =
          (number.scale() <= 0 || number.stripTrailingZeros().scale() <= 0)
              && number.toBigInteger().bitLength() < Long.SIZE;
      return whole ? (Object) number.longValue() : (Object) number.round(KEPT).doubleValue();
    } else if (value instanceof OffsetDateTime instant) {
      return of(instant.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime());
    } else if (value instanceof LocalDateTime timestamp) {
      return Values.format(timestamp).replace('T', ' ');
    }
    return Values.format(value);
  }

  /** A column takes any value, whatever its declared type, so one that does not fit is an error. */
  static Object read(Object stored, Type type) throws SQLException {
    Object value;
    try {
      value =
          stored instanceof Number number
              ? number(number, type)
              : stored instanceof String text
                  ? text(text, type)
                  : type.is(Type.Kind.OTHER) ? stored : null;
    } catch (DateTimeException | NumberFormatException e) {
      value = null;
    }
    if (value == null) {
      throw new SQLException(
          "SQLite holds " + Values.quote(stored) + " where the declared type is " + type + ".",
          "22018");
    }
    return value;
  }

  private static @Nullable Object number(Number number, Type type) {
    boolean whole = !(number instanceof Double);
    return switch (type.kind()) {
      case INTEGER -> whole ? (Object) number.longValue() : null;
      case BOOLEAN -> whole ? (Object) (number.longValue() != 0) : null;
      case DOUBLE -> (Object) number.doubleValue();
      case DECIMAL -> {
        BigDecimal digits =
            whole
                ? BigDecimal.valueOf(number.longValue())
                : BigDecimal.valueOf(number.doubleValue()).round(KEPT).stripTrailingZeros();
        yield type.isSized() ? digits.setScale(type.scale(), RoundingMode.HALF_UP) : digits;
      }
      case OTHER -> number.toString();
      default -> null;
    };
  }

  private static @Nullable Object text(String text, Type type) {
    return switch (type.kind()) {
      case TEXT, OTHER, UNKNOWN -> text;
      case DATE -> LocalDate.parse(text);
      case TIME -> LocalTime.parse(text);
      case TIMESTAMP -> LocalDateTime.parse(text.replace(' ', 'T'));
      case TIMESTAMPTZ -> LocalDateTime.parse(text.replace(' ', 'T')).atOffset(ZoneOffset.UTC);
      default -> null;
    };
  }
}
