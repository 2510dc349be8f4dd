package dev.penstock.plan;

import dev.penstock.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * A declared parameter.
 *
 * @param type its type, or that of its elements when it is used as {@code x in :name}
 * @param defaultValue a value of that type or a list of them; null when the caller must bind one
 */
public record Param(Type type, @Nullable Object defaultValue) {}
