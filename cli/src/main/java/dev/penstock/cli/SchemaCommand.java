package dev.penstock.cli;

import dev.penstock.Penstock;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "schema", description = "Prints the database's tables, as a file for --schema.")
final class SchemaCommand extends Subcommand {
  @Mixin private DatabaseOptions database = new DatabaseOptions();
  @Mixin private FileOption output = new FileOption();

  @Override
  void run(Shell shell) throws IOException {
    try (Penstock db = database.open(shell)) {
      shell.write(output.path, SchemaFile.of(db)::write);
    }
  }
}
