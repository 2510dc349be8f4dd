package dev.penstock.file;

import static java.util.Objects.requireNonNull;

import dev.penstock.error.DataException;
import dev.penstock.plan.FileOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * How a delimited file is laid out.
 *
 * @param separator the character between fields
 * @param skip the lines above the table
 * @param padded whether a space follows each separator
 */
record CsvLayout(char separator, int skip, boolean padded) {
  /** The comma comes last, so that it loses a tie: it is the commonest inside values. */
  private static final String SEPARATORS = "\t;|,";

  /** The first records of a file under one separator, and how well they form a table. */
  private record Trial(CsvLayout layout, int score) {}

  private record Line(List<String> texts, CsvLayout layoutFromHere) {}

  /** Works out from the first records whatever the options leave open. */
  static CsvLayout of(TextFile file, FileOptions options) {
    Character given = options.separator();
    if (given != null) {
      return attempt(file, given, options).layout();
    }
    Trial best = null;
    for (int i = 0; i < SEPARATORS.length(); i++) {
      Trial trial = attempt(file, SEPARATORS.charAt(i), options);
      if (best == null || trial.score() > best.score()) {
        best = trial;
      }
    }
    if (requireNonNull(best).score() > 0) {
      return best.layout();
    }
    boolean decimalComma = Objects.equals(options.decimal(), ',');
    return attempt(file, decimalComma ? ';' : ',', options).layout();
  }

  private static Trial attempt(TextFile file, char separator, FileOptions options) {
    var plain = new CsvLayout(separator, Objects.requireNonNullElse(options.skip(), 0), false);
    List<Line> lines = sample(file, plain);
    var header = new Header(lines.stream().map(Line::texts).toList());
    int first = header.find(options);
    if (first < 0) {
      return new Trial(plain, 0);
    }
    // Without a header, bare separators at the top are a row of NULLs.
    while (!options.header() && first > 0 && lines.get(first - 1).texts().size() > 1) {
      first--;
    }
    Line top = lines.get(first);
    boolean decimalsOnly = top.texts().size() == 1 && Objects.equals(options.decimal(), separator);
    return new Trial(top.layoutFromHere(), decimalsOnly ? 0 : header.agreeing(first));
  }

  private static List<Line> sample(TextFile file, CsvLayout plain) {
    var lines = new ArrayList<Line>();
    char separator = plain.separator();
    try (var records = new CsvRecords(file, plain)) {
      long characters = 0;
      for (Cells cells = records.next(); cells != null; cells = records.next()) {
        List<String> texts = cells.texts();
        if (!lines.isEmpty() || !isSeparatorHint(texts, separator)) {
          lines.add(
              new Line(texts, new CsvLayout(separator, (int) records.line() - 1, isPadded(cells))));
        }
        characters += cells.length();
        if (lines.size() == Header.SAMPLE_ROWS || characters > Header.SAMPLE_LENGTH) {
          break;
        }
      }
      return lines;
    } catch (DataException e) {
      // A wrong separator pairs the wrong quotes. If the fault is real, the full pass meets it.
      return lines;
    }
  }

  /** Excel reads a first line such as {@code sep=;}, so some exports write one. */
  private static boolean isSeparatorHint(List<String> row, char separator) {
    String line = String.join(String.valueOf(separator), row);
    return line.startsWith("sep=") && line.length() <= "sep=;".length();
  }

  private static boolean isPadded(Cells cells) {
    for (int cell = 1; cell < cells.size(); cell++) {
      if (cells.form(cell) == Cells.Form.NULL || !cells.text(cell).startsWith(" ")) {
        return false;
      }
    }
    return cells.size() > 1;
  }
}
