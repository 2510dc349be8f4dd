package dev.penstock.plan;

import dev.penstock.type.Type;
import dev.penstock.type.Values;
import java.time.ZoneOffset;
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

  /** A time without an offset stays so, because the plan's zone may yet change. */
  private static Object convert(Object value, Type type) {
    Object converted = Values.convert(value, type);
    boolean dependsOnZone = !converted.equals(Values.convert(value, type, ZoneOffset.MAX));
    return dependsOnZone && type.is(Type.Kind.TIMESTAMPTZ)
        ? Values.convert(value, Type.TIMESTAMP)
        : converted;
  }
}
