package dev.penstock.cli;

import java.io.IOException;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
    name = "completion",
    description = "Prints tab completion for bash and zsh: source <(penstock completion)")
final class CompletionCommand extends Subcommand {
  @Override
  void run(Shell shell) throws IOException {
    String script = AutoComplete.bash("penstock", root().commandLine());
    shell.write(null, sink -> sink.text().write(script));
  }
}
