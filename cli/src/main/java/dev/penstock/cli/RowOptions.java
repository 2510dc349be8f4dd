package dev.penstock.cli;

import dev.penstock.Query;
import dev.penstock.Row;
import dev.penstock.cli.output.Format;
import dev.penstock.type.Column;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Where rows go, and in what format. */
final class RowOptions {
  @Option(
      names = {"-f", "--format"},
      paramLabel = "FORMAT",
      description = "${COMPLETION-CANDIDATES}. Default: the extension of --output, else table.")
  private @Nullable Format format;

  @Mixin private FileOption file = new FileOption();

  boolean hasFile() {
    return file.path != null;
  }

  Format format() {
    return format != null ? format : Extension.of(file.path, Format.TABLE);
  }

  /** Streams the rows of a query. A file is moved into place only when the query has ended well. */
  void write(Shell shell, Query<Row> query, Runnable beforeRows) throws IOException {
    shell.write(
        file.path,
        sink ->
            query.withStream(
                rows -> {
                  beforeRows.run();
                  try {
                    return format().write(query.columns(), rows.map(Row::values).iterator(), sink);
                  } catch (IOException e) {
                    throw new UncheckedIOException(e);
                  }
                }));
  }

  void write(Shell shell, List<Column> columns, List<? extends List<?>> rows) throws IOException {
    shell.write(file.path, sink -> format().write(columns, rows.iterator(), sink));
  }
}
