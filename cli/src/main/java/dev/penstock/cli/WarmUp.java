package dev.penstock.cli;

import dev.penstock.cli.output.Sink;
import dev.penstock.run.Cancellation;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;

/** Runs the usual commands on the example, so that the JVM can record which classes they load. */
public final class WarmUp {
  private WarmUp() {}

  /** Takes the folder of the examples. */
  public static void main(String[] args) {
    String plan = args[0] + "/spend.yaml";
    var shell =
        new Shell(
            new Sink(OutputStream.nullOutputStream(), false),
            System.err,
            false,
            Map.of(),
            new Cancellation());
    List<List<String>> commands =
        List.of(
            List.of("--help"),
            List.of("run", plan),
            List.of("run", plan, "--format", "csv", "-p", "since=2024-02-01"),
            List.of("preview", plan, "--format", "json"),
            List.of("profile", plan),
            List.of("explain", plan),
            List.of("sql", plan, "--dialect", "postgres"));
    System.exit(
        commands.stream()
            .mapToInt(command -> Main.run(shell, command.toArray(String[]::new)))
            .reduce(0, Math::max));
  }
}
