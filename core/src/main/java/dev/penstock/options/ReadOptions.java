package dev.penstock.options;

import dev.penstock.error.PlanException;
import dev.penstock.plan.FileOptions;
import dev.penstock.plan.Source;
import dev.penstock.type.Type;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How to read a file. What is not set is worked out from the file. */
public final class ReadOptions extends Options<ReadOptions> {
  private Map<String, Type> columns = Map.of();
  private List<String> nulls = List.of();
  private @Nullable Character separator;
  private @Nullable String encoding;
  private boolean header = true;
  private @Nullable Integer skip;
  private @Nullable String dateFormat;
  private @Nullable Character decimal;
  private @Nullable String sheet;

  /** Gives a column its type. */
  public ReadOptions column(String name, Type type) {
    return with(o -> o.columns = plus(columns, name, type));
  }

  /** Lists spellings of NULL besides the empty field. */
  public ReadOptions nulls(String... spellings) {
    return with(o -> o.nulls = List.of(spellings));
  }

  /** Sets the character between fields. */
  public ReadOptions separator(char separator) {
    return with(o -> o.separator = separator);
  }

  /** Names the character set; UTF-8 unless told. */
  public ReadOptions encoding(String name) {
    return with(o -> o.encoding = name);
  }

  /** Says whether the first row holds the names; it does unless told. */
  public ReadOptions header(boolean header) {
    return with(o -> o.header = header);
  }

  /** Says how many lines stand above the header. */
  public ReadOptions skip(int lines) {
    return with(o -> o.skip = lines);
  }

  /** Sets the {@code java.time} pattern of the file's dates. */
  public ReadOptions dateFormat(String pattern) {
    return with(o -> o.dateFormat = pattern);
  }

  /** Sets the decimal mark, a point or a comma. */
  public ReadOptions decimal(char mark) {
    return with(o -> o.decimal = mark);
  }

  /** Names the sheet of a workbook; the first unless told. */
  public ReadOptions sheet(String name) {
    return with(o -> o.sheet = name);
  }

  /** Returns the source that reads delimited text at an absolute path. */
  public Source.Csv toCsv(String path) {
    refuse(sheet, "sheet", "a CSV file");
    return new Source.Csv(path, options());
  }

  /** Returns the source that reads JSON at an absolute path. */
  public Source.Json toJson(String path) {
    refuse(sheet, "sheet", "a JSON file");
    refuse(separator, "separator", "a JSON file");
    return new Source.Json(path, options());
  }

  /** Returns the source that reads a workbook at an absolute path. */
  public Source.Xlsx toXlsx(String path) {
    refuse(separator, "separator", "a workbook");
    return new Source.Xlsx(path, sheet, options());
  }

  private FileOptions options() {
    return new FileOptions(columns, nulls, separator, encoding, header, skip, dateFormat, decimal);
  }

  private static void refuse(@Nullable Object value, String option, String file) {
    if (value != null) {
      throw new PlanException(file + " has no \"" + option + "\". Remove it.");
    }
  }
}
