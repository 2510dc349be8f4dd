package dev.penstock.cli;

import dev.penstock.cli.output.Printable;
import java.io.PrintStream;
import java.time.Duration;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A bar on standard error for work that lasts, which clears itself when that is done. */
final class Progress implements AutoCloseable {
  private static final long QUIET_NANOS = Duration.ofSeconds(1).toNanos();
  private static final int WIDTH = 78;

  private final PrintStream terminal;
  private final long start = System.nanoTime();
  private @Nullable ProgressBar bar;
  private String task = "";

  Progress(PrintStream terminal) {
    this.terminal = terminal;
  }

  /** Shows how far a task is; a total below 1 is unknown. */
  synchronized void show(String what, long done, long total) {
    if (!what.equals(task) || done == total) {
      close();
      task = what;
    }
    if (done == total || System.nanoTime() - start < QUIET_NANOS) {
      return;
    }
    if (bar == null) {
      bar =
          new ProgressBarBuilder()
              .setTaskName(Printable.line(what))
              .setInitialMax(total > 0 ? total : -1)
              .startsFrom(done, Duration.ZERO)
              .setStyle(ProgressBarStyle.ASCII)
              .setUpdateIntervalMillis(200)
              .setConsumer(new ConsoleProgressBarConsumer(terminal, WIDTH))
              .clearDisplayOnFinish()
              .build();
    }
    bar.stepTo(done);
  }

  @Override
  public synchronized void close() {
    if (bar != null) {
      bar.close();
      bar = null;
    }
  }
}
