package dev.penstock.file;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.Cell;
import org.jspecify.annotations.Nullable;

/** Spells a sheet's cells as text. A date is a number there, and only its format gives it away. */
final class SheetValues {
  /** Quoted and escaped text, padding, colours, conditions and locales in a number format. */
  private static final Pattern DECORATION =
      Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[[^]]*]|general");

  private static final Pattern ELAPSED = Pattern.compile("\\[(h+|m+|s+)]");
  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

  /** The day after 9999-12-31, the last that a sheet can show. */
  private static final int END_OF_DAYS = 2_958_466;

  private enum Shown {
    NUMBER,
    DATE,
    TIME,
    TIMESTAMP
  }

  private final Map<Integer, Shown> formats = new HashMap<>();

  void copy(Cell cell, Cells row) {
    int column = cell.getColumnIndex();
    Object value = cell.getValue();
    if (value instanceof BigDecimal number) {
      Shown shown = shown(cell);
      double days = shown == Shown.NUMBER ? -1 : number.doubleValue();
      if (days < 0 || days >= END_OF_DAYS) {
        row.set(column, Cells.Form.NUMBER, spell(number));
      } else {
        row.set(column, Cells.Form.LITERAL, spell(cell.asDate(), shown, days));
      }
    } else if (value instanceof Boolean truth) {
      row.set(column, Cells.Form.LITERAL, truth.toString());
    } else if (value != null) {
      if (!value.toString().isEmpty()) {
        row.set(column, Cells.Form.LABEL, unescape(value.toString()));
      }
    } else if (cell.getFormula() != null && cell.getRawValue() == null) {
      // No spreadsheet has worked this formula out, and NULL would hide that.
      row.set(column, Cells.Form.LABEL, "=" + cell.getFormula());
    }
  }

  /** Programs store 1.1 as 1.1000000000000001 and 7 as 7.0, which are the same doubles. */
  private static String spell(BigDecimal number) {
    BigDecimal typed = number;
    if (number.scale() > 0) {
      BigDecimal rounded = number.round(new MathContext(15));
      typed =
          (rounded.doubleValue() == number.doubleValue() ? rounded : number).stripTrailingZeros();
    }
    return Math.abs(typed.scale()) < 20 ? typed.toPlainString() : typed.toString();
  }

  private static String spell(LocalDateTime moment, Shown shown, double days) {
    if (shown == Shown.TIME && days < 1) {
      return moment.toLocalTime().toString();
    }
    boolean wholeDay = shown == Shown.DATE && moment.toLocalTime().equals(LocalTime.MIDNIGHT);
    return wholeDay ? moment.toLocalDate().toString() : moment.toString();
  }

  /** A workbook writes a carriage return as {@code _x000D_}. */
  private static String unescape(String text) {
    return text.contains("_x")
        ? ESCAPE
            .matcher(text)
            .replaceAll(
                code ->
                    Matcher.quoteReplacement(
                        Character.toString(Integer.parseInt(code.group(1), 16))))
        : text;
  }

  private Shown shown(Cell cell) {
    Integer id = cell.getDataFormatId();
    return id == null
        ? Shown.NUMBER
        : formats.computeIfAbsent(id, key -> classify(key, cell.getDataFormatString()));
  }

  private static Shown classify(int id, @Nullable String format) {
    if (format == null) {
      // These built-in formats are the dates and times of East Asian locales.
      boolean dated = (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
      return !dated ? Shown.NUMBER : id == 32 || id == 33 ? Shown.TIME : Shown.DATE;
    }
    String lower = format.toLowerCase(Locale.ROOT);
    if (ELAPSED.matcher(lower).find()) {
      return Shown.NUMBER;
    }
    String codes = DECORATION.matcher(lower).replaceAll("");
    boolean time = codes.contains("h") || codes.contains("s");
    boolean date = codes.contains("y") || codes.contains("d") || (codes.contains("m") && !time);
    if (date) {
      return time ? Shown.TIMESTAMP : Shown.DATE;
    }
    return time ? Shown.TIME : Shown.NUMBER;
  }
}
