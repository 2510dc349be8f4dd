package dev.penstock.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command that succeeds unless it throws. */
abstract class Subcommand implements Callable<Integer> {
  @Spec private @Nullable CommandSpec spec;

  abstract void run(Shell shell) throws IOException;

  @Override
  public final Integer call() throws IOException {
    run(((Main) root().userObject()).shell());
    return 0;
  }

  final CommandSpec root() {
    return requireNonNull(spec).root();
  }
}
