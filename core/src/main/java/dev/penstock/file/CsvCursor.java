package dev.penstock.file;

import dev.penstock.error.DataException;
import dev.penstock.plan.FileOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of a delimited file, each as wide as its header. */
final class CsvCursor implements Cursor {
  private static final Cells NULLS = new Cells();

  private final Path file;
  private final boolean header;
  private final CsvLayout layout;
  private final CsvRecords records;
  private final List<String> names;
  private @Nullable Cells waiting;
  private long emptyRows;

  CsvCursor(Path file, FileOptions options) {
    TextFile text = TextFile.of(file, options);
    this.file = file;
    this.header = options.header();
    this.layout = CsvLayout.of(text, options);
    this.records = new CsvRecords(text, layout);
    try {
      Cells first = records.next();
      if (first == null || (first.size() == 1 && first.isBlank(0))) {
        throw new DataException(file + " is empty: it has no header and no rows.");
      }
      this.names =
          header
              ? first.texts()
              : IntStream.range(0, first.size()).mapToObj(ColumnNames::ofUnnamed).toList();
      this.waiting = header ? null : first;
      if (String.join("", first.texts()).indexOf(0) >= 0) {
        throw new DataException(
            place()
                + ": a zero byte shows that this is not "
                + text.charset()
                + " text. Name the file's encoding, such as `encoding: UTF-16LE`.");
      }
    } catch (DataException e) {
      records.close();
      throw e;
    }
  }

  @Override
  public List<String> names() {
    return names;
  }

  @Override
  public @Nullable Cells next() {
    // Rows of NULLs count only if a fuller row follows: spreadsheets leave them below the data.
    while (waiting == null) {
      Cells cells = records.next();
      if (cells == null) {
        return null;
      }
      if (cells.isEmpty()) {
        emptyRows += cells.size() == names.size() ? 1 : 0;
      } else if (cells.size() == names.size()) {
        waiting = repeatsHeader(cells) ? null : cells;
      } else if (cells.size() > 1 || !cells.isBlank(0)) {
        throw ragged(cells);
      }
    }
    if (emptyRows > 0) {
      emptyRows--;
      return NULLS;
    }
    Cells row = waiting;
    waiting = null;
    return row;
  }

  /** Files that were joined end to end repeat their header. */
  private boolean repeatsHeader(Cells cells) {
    if (!header || names.size() == 1) {
      return false;
    }
    for (int cell = 0; cell < names.size(); cell++) {
      if (!cells.spells(cell, names.get(cell), false)) {
        return false;
      }
    }
    return true;
  }

  private DataException ragged(Cells cells) {
    return new DataException(
        String.format(
            Locale.ROOT,
            "%s: the row has %d field%s, but %s (line %d) has %d. Mend the row or, if the table"
                + " starts on another line or is not split at %s, give `skip` or `separator`.",
            place(),
            cells.size(),
            cells.size() == 1 ? "" : "s",
            header ? "the header" : "the first row",
            layout.skip() + 1,
            names.size(),
            layout.separator() == '\t'
                ? "tabs"
                : Messages.quote(String.valueOf(layout.separator()))));
  }

  @Override
  public String place() {
    return Messages.place(file, records.line());
  }

  @Override
  public char separator() {
    return layout.separator();
  }

  @Override
  public void close() {
    records.close();
  }
}
