package dev.penstock.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where text goes. */
final class FileOption {
  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Writes to a file, which appears whole or not at all.")
  @Nullable Path path;
}
