package dev.penstock.file;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import dev.penstock.error.DataException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Splits delimited text into records, of any width. An empty line is one NULL cell. */
final class CsvRecords extends CsvCallbackHandler<Cells> implements AutoCloseable {
  private final TextFile file;
  private final boolean padded;
  private final CsvReader<Cells> reader;
  private final Iterator<Cells> records;
  private final Cells cells = new Cells();
  private int linesToSkip;
  private long line;

  CsvRecords(TextFile file, CsvLayout layout) {
    this.file = file;
    this.padded = layout.padded();
    this.linesToSkip = layout.skip();
    try {
      this.reader =
          CsvReader.builder()
              .fieldSeparator(layout.separator())
              .trimWhitespacesAroundQuotes(padded)
              .allowUnclosedQuote(false)
              .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
              .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
              .maxBufferSize(Cells.MAX_ROW_LENGTH + (1 << 16))
              .build(this, file.open());
    } catch (IOException e) {
      throw file.explain(e);
    }
    this.records = reader.iterator();
  }

  @Nullable Cells next() {
    try {
      if (linesToSkip > 0) {
        reader.skipLines(linesToSkip);
        linesToSkip = 0;
      }
      return records.hasNext() ? records.next() : null;
    } catch (UncheckedIOException e) {
      throw file.explain(requireNonNull(e.getCause()));
    } catch (CsvParseException e) {
      if (linesToSkip > 0) {
        throw new DataException(
            file.path() + " ends within the " + linesToSkip + " lines to skip.", e);
      }
      throw new DataException(Messages.place(file.path(), line) + ": " + reason(e), e);
    }
  }

  private static String reason(CsvParseException failure) {
    if (failure.getCause() instanceof Cells.Overflow overflow) {
      return String.valueOf(overflow.getMessage());
    }
    String message = String.valueOf(failure.getMessage());
    if (message.contains("Unclosed")) {
      return "a quote opens a field and none closes it.";
    }
    if (message.contains("after closing quote")) {
      return "text follows the quote that closes a field. Write a quote inside a field twice.";
    }
    return message.contains("buffer size")
        ? Cells.TOO_LONG + " Is a closing quote missing?"
        : Messages.printable(message);
  }

  /** Returns the line on which the current record starts. */
  long line() {
    return line;
  }

  @Override
  protected void beginRecord(long startingLine) {
    line = startingLine;
    cells.clear();
  }

  @Override
  protected void addField(char[] buffer, int offset, int length, boolean quoted) {
    int pad = padded && !quoted && length > 0 && buffer[offset] == ' ' && cells.size() > 0 ? 1 : 0;
    Cells.Form form = quoted || length > pad ? Cells.Form.FIELD : Cells.Form.NULL;
    cells.set(cells.size(), form, buffer, offset + pad, length - pad);
  }

  @Override
  protected void setEmpty() {
    cells.set(0, Cells.Form.NULL, "");
  }

  @Override
  protected void setComment(char[] buffer, int offset, int length) {
    throw new AssertionError("comments are off");
  }

  @Override
  protected RecordType getRecordType() {
    return RecordType.DATA;
  }

  @Override
  protected int getFieldCount() {
    return cells.size();
  }

  @Override
  protected Cells buildRecord() {
    return cells;
  }

  @Override
  public void close() {
    try {
      reader.close();
    } catch (IOException e) {
      throw file.explain(e);
    }
  }
}
