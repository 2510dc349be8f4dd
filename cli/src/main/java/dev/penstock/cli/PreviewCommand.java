package dev.penstock.cli;

import dev.penstock.Flow;
import dev.penstock.Query;
import dev.penstock.Row;
import dev.penstock.error.PlanException;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "preview", description = "Prints the first rows after any step.")
final class PreviewCommand extends Subcommand {
  @Mixin private PlanOptions plan = new PlanOptions();
  @Mixin private StepOption step = new StepOption();
  @Mixin private DatabaseOptions database = new DatabaseOptions();
  @Mixin private RowOptions output = new RowOptions();

  @Option(
      names = {"-n", "--rows"},
      paramLabel = "N",
      description = "How many rows. Default: ${DEFAULT-VALUE}.")
  private int rows = 20;

  @Override
  void run(Shell shell) throws IOException {
    if (rows < 0) {
      throw new PlanException("--rows cannot be negative.");
    }
    Flow flow = plan.read(step.number);
    try (var bench = new Workbench(shell, plan, database.open(shell))) {
      Query<Row> query = bench.prepare(flow);
      output.write(shell, query.columns(), query.head(rows).stream().map(Row::values).toList());
    }
  }
}
