package dev.penstock.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command that succeeds unless it throws. */
abstract class Subcommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  abstract void run(Shell shell) throws IOException;

  @Override
  public final Integer call() throws IOException {
    run(((Main) spec.root().userObject()).shell());
    return 0;
  }
}
