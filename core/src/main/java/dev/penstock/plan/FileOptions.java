package dev.penstock.plan;

import dev.penstock.type.Type;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How to read a file. An option that is null is worked out from the file.
 *
 * @param columns types for some or all of the columns
 * @param nulls spellings of NULL besides the empty field
 * @param separator the character between fields
 * @param encoding the name of the character set; UTF-8 unless given
 * @param header whether the first row holds the names
 * @param skip how many lines stand above the header
 * @param dateFormat a {@code java.time} pattern for the file's dates
 * @param decimal the decimal mark, a point or a comma
 */
public record FileOptions(
    Map<String, Type> columns,
    List<String> nulls,
    @Nullable Character separator,
    @Nullable String encoding,
    boolean header,
    @Nullable Integer skip,
    @Nullable String dateFormat,
    @Nullable Character decimal) {
  /** No option given. */
  public static final FileOptions DEFAULT =
      new FileOptions(Map.of(), List.of(), null, null, true, null, null, null);

  /** Copies the collections. */
  public FileOptions {
    columns = Collections.unmodifiableMap(new LinkedHashMap<>(columns));
    nulls = List.copyOf(nulls);
  }
}
