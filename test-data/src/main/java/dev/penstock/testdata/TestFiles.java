package dev.penstock.testdata;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Finds the files under test-data. */
public final class TestFiles {
  private TestFiles() {}

  /** Returns a path under test-data, from the root of the project or from any module. */
  public static Path path(String relative) {
    Path here = Path.of("test-data");
    return (Files.isDirectory(here) ? here : Path.of("..").resolve(here))
        .resolve(relative)
        .toAbsolutePath()
        .normalize();
  }

  /** Returns the files of a folder whose names end in a certain way, sorted. There must be some. */
  public static List<Path> list(String folder, String ending) {
    try (Stream<Path> files = Files.list(path(folder))) {
      List<Path> found = files.filter(file -> file.toString().endsWith(ending)).sorted().toList();
      if (found.isEmpty()) {
        throw new IllegalStateException("no " + ending + " file in " + path(folder));
      }
      return found;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
