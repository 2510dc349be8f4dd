package dev.penstock.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.cli.output.Sink;
import dev.penstock.run.Cancellation;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/** What a command, run inside this JVM, printed and returned. */
record Outcome(int status, String out, String err) {
  static Outcome of(String... args) {
    return of(Map.of(), args);
  }

  static Outcome of(Map<String, String> environment, String... args) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    var shell =
        new Shell(
            new Sink(out, false),
            new PrintStream(err, true, StandardCharsets.UTF_8),
            false,
            environment,
            new Cancellation());
    int status = Main.run(shell, args);
    return new Outcome(
        status, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
  }

  /** Returns the output of a command that must have succeeded. */
  String ok() {
    assertThat(status).as(err).isZero();
    return out;
  }
}
