package dev.penstock.file;

import dev.penstock.error.DataException;
import dev.penstock.error.PenstockException;
import dev.penstock.error.PlanException;
import dev.penstock.error.Suggestion;
import dev.penstock.plan.FileOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;

/** The rows of one sheet of a workbook. */
final class SheetCursor implements Cursor {
  private final Path file;
  private final ReadableWorkbook workbook;
  private final String sheetName;
  private final Iterator<Row> rows;
  private final Deque<Row> sample = new ArrayDeque<>();
  private final List<String> names = new ArrayList<>();
  private final SheetValues values = new SheetValues();
  private final Cells cells = new Cells();
  private int rowNumber;

  SheetCursor(Path file, @Nullable String sheet, FileOptions options) {
    this.file = file;
    this.workbook = open(file, true);
    try {
      Sheet found = find(sheet);
      this.sheetName = found.getName();
      this.rows = found.openStream().iterator();
      readHeader(options);
    } catch (IOException | RuntimeException e) {
      close();
      throw e instanceof PenstockException ours ? ours : Messages.unreadable(file, e);
    }
  }

  private static ReadableWorkbook open(Path file, boolean withFormats) {
    try {
      return new ReadableWorkbook(file.toFile(), new ReadingOptions(withFormats, false));
    } catch (IOException | RuntimeException e) {
      // Styles are optional, but the library reports a workbook without them as a part named null.
      if (withFormats && "null not found".equals(e.getMessage())) {
        return open(file, false);
      }
      throw new DataException(
          file
              + " cannot be read as an xlsx workbook. If it is an older .xls or has a password,"
              + " save it again as plain xlsx.",
          e);
    }
  }

  private Sheet find(@Nullable String name) {
    List<Sheet> sheets = workbook.getSheets().toList();
    if (name == null) {
      return sheets.stream()
          .filter(sheet -> sheet.getVisibility() == SheetVisibility.VISIBLE)
          .findFirst()
          .orElseGet(workbook::getFirstSheet);
    }
    List<String> known = sheets.stream().map(Sheet::getName).toList();
    int position = ColumnNames.find(name, known);
    if (position < 0) {
      throw new PlanException(
          "no sheet \""
              + name
              + "\" in "
              + file
              + ". "
              + Messages.printable(Suggestion.among(name, known)));
    }
    return sheets.get(position);
  }

  private void readHeader(FileOptions options) {
    int skip = Objects.requireNonNullElse(options.skip(), 0);
    var texts = new ArrayList<List<String>>();
    var numbers = new ArrayList<Integer>();
    while (sample.size() < Header.SAMPLE_ROWS && rows.hasNext()) {
      Row row = rows.next();
      if (row.getRowNum() > skip && !fill(row).isEmpty()) {
        if (!sample.isEmpty() && sample.getLast().getRowNum() + 1 < row.getRowNum()) {
          texts.add(List.of());
          numbers.add(0);
        }
        sample.add(row);
        texts.add(cells.texts());
        numbers.add(row.getRowNum());
      }
    }
    int first = new Header(usedColumns(texts)).find(options);
    if (first < 0) {
      throw new DataException(sheet() + " is empty: it has no header and no rows.");
    }
    if (options.header()) {
      names.addAll(texts.get(first));
      sample.removeIf(row -> row.getRowNum() <= numbers.get(first));
    }
  }

  /** A table may start in any column, and its rows end at their last value. */
  private static List<List<String>> usedColumns(List<List<String>> rows) {
    var used = new BitSet();
    for (List<String> row : rows) {
      IntStream.range(0, row.size()).filter(i -> !row.get(i).isEmpty()).forEach(used::set);
    }
    return rows.stream()
        .map(row -> used.stream().mapToObj(i -> i < row.size() ? row.get(i) : "").toList())
        .toList();
  }

  @Override
  public List<String> names() {
    return names;
  }

  @Override
  public @Nullable Cells next() {
    try {
      while (!sample.isEmpty() || rows.hasNext()) {
        if (!fill(sample.isEmpty() ? rows.next() : sample.remove()).isEmpty()) {
          while (names.size() < cells.size()) {
            names.add("");
          }
          return cells;
        }
      }
      return null;
    } catch (Cells.Overflow e) {
      throw new DataException(place() + ": " + e.getMessage(), e);
    } catch (RuntimeException e) {
      throw new DataException(place() + ": the sheet is damaged at or after this row.", e);
    }
  }

  private Cells fill(Row row) {
    rowNumber = row.getRowNum();
    cells.clear();
    for (Cell cell : row) {
      if (cell != null) {
        values.copy(cell, cells);
      }
    }
    return cells;
  }

  private String sheet() {
    return file + ", sheet " + Messages.quote(sheetName);
  }

  @Override
  public String place() {
    return sheet() + ", row " + rowNumber;
  }

  @Override
  public void close() {
    try {
      workbook.close();
    } catch (IOException e) {
      throw Messages.unreadable(file, e);
    }
  }
}
