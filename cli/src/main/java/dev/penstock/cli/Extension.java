package dev.penstock.cli;

import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses a format by the name of the output file. */
final class Extension {
  private Extension() {}

  static <E extends Enum<E>> E of(@Nullable Path file, E otherwise) {
    String name = String.valueOf(file).toLowerCase(Locale.ROOT);
    return Stream.of(otherwise.getDeclaringClass().getEnumConstants())
        .filter(format -> name.endsWith("." + format))
        .findFirst()
        .orElse(otherwise);
  }
}
