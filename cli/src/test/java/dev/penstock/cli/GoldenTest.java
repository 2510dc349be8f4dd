package dev.penstock.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.testdata.TestFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each file in {@code test-data/cli} holds a command, the files that it reads, and after {@code ---
 * exit N} all that it prints. {@code -Dgolden.update} rewrites that last part.
 */
class GoldenTest {
  @TempDir Path folder;

  static List<Path> cases() {
    return TestFiles.list("cli", ".txt");
  }

  @ParameterizedTest
  @MethodSource("cases")
  void prints(Path golden) throws IOException {
    String given = Files.readString(golden).split("(?m)^--- exit ", -1)[0];
    String[] sections = given.split("(?m)^--- ", -1);
    for (int i = 1; i < sections.length; i++) {
      String[] file = sections[i].split("\n", 2);
      Files.writeString(folder.resolve(file[0]), file[1]);
    }
    String[] args =
        Stream.of(sections[0].strip().split(" ", -1))
            .skip(1)
            .map(arg -> arg.startsWith("./") ? folder + arg.substring(1) : arg)
            .toArray(String[]::new);
    Outcome outcome = Outcome.of(args);
    String printed = (outcome.out() + outcome.err()).replace(folder + "/", "./");
    String actual = given + "--- exit " + outcome.status() + "\n" + printed;
    if (Boolean.getBoolean("golden.update")) {
      Files.writeString(golden, actual);
    }
    assertThat(actual).isEqualTo(Files.readString(golden));
  }
}
