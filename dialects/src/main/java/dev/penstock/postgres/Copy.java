package dev.penstock.postgres;

import dev.penstock.dialect.Driver;
import dev.penstock.error.DataException;
import dev.penstock.type.Values;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.postgresql.copy.CopyManager;

/**
 * Sends rows by COPY, in its text format. Each part is a COPY of its own that is sent by another
 * thread, so the next rows are read while the server takes these.
 */
final class Copy {
  private static final int PART_CHARACTERS = 1 << 20;

  private final CopyManager manager;
  private final String statement;
  private final StringBuilder part = new StringBuilder();
  private CompletableFuture<Long> sending = CompletableFuture.completedFuture(0L);

  Copy(CopyManager manager, String table) {
    this.manager = manager;
    this.statement = "copy " + table + " from stdin";
  }

  void send(Driver.RowStream rows) {
    try {
      rows.forEach(this::add);
      flush();
    } finally {
      await();
    }
  }

  private void add(@Nullable Object[] row) {
    for (int i = 0; i < row.length; i++) {
      Object value = row[i];
      if (value == null) {
        part.append("\\N");
      } else if (value instanceof Long number) {
        part.append(number.longValue());
      } else if (value instanceof Number
          || value instanceof LocalDateTime
          || value instanceof LocalDate
          || value instanceof Boolean) {
        part.append(value);
      } else {
        escape(
            value instanceof List<?> list ? PostgresDriver.arrayText(list) : Values.format(value));
      }
      part.append(i == row.length - 1 ? '\n' : '\t');
    }
    if (part.length() >= PART_CHARACTERS) {
      flush();
    }
  }

  private void escape(String text) {
    int plain = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '\\' || c == '\t' || c == '\n' || c == '\r') {
        part.append(text, plain, i)
            .append('\\')
            .append(c == '\t' ? 't' : c == '\n' ? 'n' : c == '\r' ? 'r' : c);
        plain = i + 1;
      } else if (c == 0) {
        throw new DataException(
            "Postgres cannot store the NUL character in "
                + Values.quote(text.replace("\0", "\\0"))
                + ".");
      }
    }
    part.append(plain == 0 ? text : text.substring(plain));
  }

  private void flush() {
    byte[] bytes = part.toString().getBytes(StandardCharsets.UTF_8);
    part.setLength(0);
    await();
    sending =
        CompletableFuture.supplyAsync(
            () -> {
              try {
                return manager.copyIn(statement, new java.io.ByteArrayInputStream(bytes));
              } catch (SQLException e) {
                throw new Driver.Failure(e);
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            },
            task -> new Thread(task, "penstock-copy").start());
  }

  private void await() {
    try {
      sending.join();
    } catch (java.util.concurrent.CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }
}
