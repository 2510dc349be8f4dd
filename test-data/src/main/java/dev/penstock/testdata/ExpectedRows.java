package dev.penstock.testdata;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The CSV under {@code --- rows}. A quoted cell is text, an empty one NULL, and numbers agree to
 * 1e-9.
 */
public final class ExpectedRows {
  private static final Pattern CELL =
      Pattern.compile("(?:\"((?:[^\"]|\"\")*+)\"|([^,\n]*))([,\n])");
  private static final Pattern NUMBER =
      Pattern.compile("~?-?(0|[1-9]\\d*)(\\.\\d+)?([eE][-+]?\\d+)?");
  private static final BigDecimal TOLERANCE = new BigDecimal("1e-9");

  private final List<List<Cell>> lines = new ArrayList<>();

  private record Cell(String text, boolean quoted) {
    @Override
    public String toString() {
      return quoted ? '"' + text + '"' : text;
    }
  }

  /** Reads CSV with a header. */
  public ExpectedRows(String csv) {
    var line = new ArrayList<Cell>();
    for (Matcher cell = CELL.matcher(csv.endsWith("\n") ? csv : csv + "\n"); cell.find(); ) {
      line.add(
          cell.group(1) != null
              ? new Cell(cell.group(1).replace("\"\"", "\""), true)
              : new Cell(cell.group(2), false));
      if (cell.group(3).equals("\n")) {
        lines.add(line);
        line = new ArrayList<>();
      }
    }
  }

  /** Returns how a result differs, if it does. Its values are as text, and null for NULL. */
  public Optional<String> difference(
      List<String> names, List<List<@Nullable String>> rows, boolean inOrder) {
    List<String> header = lines.get(0).stream().map(Cell::text).toList();
    if (!header.equals(names) || rows.size() != lines.size() - 1) {
      return Optional.of(
          "expected " + (lines.size() - 1) + " rows of " + header + ", got " + names + " " + rows);
    }
    var unmatched = new ArrayList<>(rows);
    for (List<Cell> wanted : lines.subList(1, lines.size())) {
      Optional<List<@Nullable String>> match =
          unmatched.stream()
              .limit(inOrder ? 1 : Long.MAX_VALUE)
              .filter(
                  row ->
                      IntStream.range(0, wanted.size())
                          .allMatch(i -> same(wanted.get(i), row.get(i))))
              .findFirst();
      if (match.isEmpty()) {
        return Optional.of("expected " + wanted + ", got " + unmatched);
      }
      unmatched.remove(match.get());
    }
    return Optional.empty();
  }

  private static boolean same(Cell wanted, @Nullable String got) {
    if (got == null || wanted.quoted || wanted.text.isEmpty()) {
      return wanted.quoted ? wanted.text.equals(got) : got == null && wanted.text.isEmpty();
    }
    if (!NUMBER.matcher(wanted.text).matches() || !NUMBER.matcher(got).matches()) {
      return wanted.text.equals(got) || wanted.text.replace(' ', 'T').equals(got);
    }
    var target = new BigDecimal(wanted.text.replace("~", ""));
    BigDecimal slack =
        wanted.text.startsWith("~")
            ? BigDecimal.valueOf(5, target.scale() + 1)
            : wanted.text.matches("-?\\d{10,}")
                ? BigDecimal.ZERO
                : target.abs().multiply(TOLERANCE);
    return target.subtract(new BigDecimal(got)).abs().compareTo(slack) <= 0;
  }
}
