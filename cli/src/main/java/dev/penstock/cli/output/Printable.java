package dev.penstock.cli.output;

import java.io.IOException;
import java.io.Writer;
import java.util.regex.Pattern;

/** Spells out the characters that could move a terminal's cursor or reorder what it shows. */
public final class Printable {
  private static final Pattern UNSAFE =
      Pattern.compile("[\\p{Cc}\\u2028-\\u202e\\u2066-\\u2069&&[^\\n\\t]]");

  private Printable() {}

  /** Keeps line breaks and tabs. The escapes are JSON's, so JSON stays valid. */
  public static String lines(String text) {
    return UNSAFE
        .matcher(text)
        .replaceAll(found -> "\\\\u%04x".formatted((int) found.group().charAt(0)));
  }

  /** Spells out line breaks and tabs too. */
  public static String line(String text) {
    return lines(text.replace("\n", "\\n").replace("\r", "\\r").replace("\t", "\\t"));
  }

  static Writer filter(Writer terminal) {
    return new Writer() {
      @Override
      public void write(char[] buffer, int offset, int length) throws IOException {
        terminal.write(lines(new String(buffer, offset, length)));
      }

      @Override
      public void flush() throws IOException {
        terminal.flush();
      }

      @Override
      public void close() throws IOException {
        terminal.close();
      }
    };
  }
}
