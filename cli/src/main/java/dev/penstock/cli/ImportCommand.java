package dev.penstock.cli;

import dev.penstock.adf.AdfImport;
import dev.penstock.cli.output.Printable;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "import", description = "Turns an Azure Data Factory data flow into a plan.")
final class ImportCommand extends Subcommand {
  @Parameters(
      paramLabel = "FILE",
      description = "A script, an exported data flow or an ARM template.")
  private Path file = Path.of("");

  @Option(
      names = "--data-flow",
      paramLabel = "NAME",
      description = "The data flow, if the file holds several.")
  private @Nullable String dataFlow;

  @Mixin private FileOption output = new FileOption();

  @Override
  void run(Shell shell) throws IOException {
    AdfImport imported = AdfImport.read(file, dataFlow);
    shell.write(output.path, out -> out.text().write(imported.toYaml()));
    imported.notes().forEach(note -> shell.err().println("penstock: " + Printable.line(note)));
  }
}
