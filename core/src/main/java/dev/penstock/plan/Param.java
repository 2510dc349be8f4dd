package dev.penstock.plan;

import dev.penstock.error.PlanException;
import dev.penstock.type.Type;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * A declared parameter.
 *
 * @param type its type, or that of its elements when it is used as {@code x in :name}
 * @param defaultValue a value of that type or a list of them; null when the caller must bind one
 */
public record Param(Type type, @Nullable Object defaultValue) {

  /** Declares a parameter, converting its default, or each element of it, to the type. */
  public static Param of(Type type, @Nullable Object defaultValue) {
    if (defaultValue instanceof Collection<?> values) {
      return new Param(type, values.stream().map(value -> convert(value, type)).toList());
    }
    return new Param(type, defaultValue == null ? null : convert(defaultValue, type));
  }

  private static Object convert(Object value, Type type) {
    String text = String.valueOf(Constants.of(value));
    try {
      return switch (type.kind()) {
        case BOOLEAN -> Boolean.valueOf(text);
        case INTEGER -> Long.valueOf(text);
        case DECIMAL -> new BigDecimal(text);
        case DOUBLE -> Double.valueOf(text);
        case DATE -> LocalDate.parse(text);
        case TIME -> LocalTime.parse(text);
        case TIMESTAMP -> LocalDateTime.parse(text.replace(' ', 'T'));
        case TIMESTAMPTZ -> OffsetDateTime.parse(text.replace(' ', 'T'));
        default -> text;
      };
    } catch (NumberFormatException | DateTimeException e) {
      throw new PlanException("the default \"" + text + "\" is not of type " + type + ".");
    }
  }
}
