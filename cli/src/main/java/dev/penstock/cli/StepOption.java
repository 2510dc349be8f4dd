package dev.penstock.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where to cut a flow in order to look at it. */
final class StepOption {
  @Option(
      names = {"-s", "--step"},
      paramLabel = "N",
      description = "Looks after this step; \"from\" is step 1. Default: the last.")
  @Nullable Integer number;
}
