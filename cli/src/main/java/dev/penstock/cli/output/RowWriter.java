package dev.penstock.cli.output;

import java.io.IOException;
import java.util.List;

/**
 * Writes rows one at a time. A run that fails is never finished, so its output does not look whole.
 */
interface RowWriter {
  void write(List<?> row) throws IOException;

  void finish(long rows) throws IOException;
}
