package dev.penstock.bench.matching;

import dev.penstock.testdata.TestDatabase;
import dev.penstock.testdata.TestEngine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Times both joins on each engine by its default route, beside H2: {@code DATA ENGINE...}. */
public final class OnEngines {
  private OnEngines() {}

  /** Prints a line for each engine, and fails if an answer differs from H2's. */
  public static void main(String[] args) throws IOException, InterruptedException {
    Path folder = SideBySide.folder(args[0]);
    List<Job.Side> names = SideBySide.sides(folder, true);
    List<Job.Side> places = SideBySide.sides(folder, false);
    for (Job job :
        List.of(
            Job.fuzzy(names.get(0), names.get(1), "osa", 2),
            Job.nearest(places.get(0), places.get(1)))) {
      Job.Result h2 = job.run("h2", 3);
      print(job, "h2", h2, h2);
      for (String engine : List.of(args).subList(1, args.length)) {
        Job.Result result = run(job, TestEngine.valueOf(engine.toUpperCase(Locale.ROOT)));
        print(job, engine, result, h2);
        if (Math.abs(result.answer() / h2.answer() - 1) > 1e-9) {
          throw new IllegalStateException("the answers differ");
        }
      }
    }
  }

  private static Job.Result run(Job job, TestEngine engine)
      throws IOException, InterruptedException {
    try (TestDatabase database = engine.create()) {
      return job.run(database.url(), "auto", engine == TestEngine.TRINO ? 1 : 3);
    }
  }

  private static void print(Job job, String engine, Job.Result result, Job.Result h2) {
    System.out.printf(
        Locale.ROOT,
        "%-8s %-9s %7.2f s %6.2fx the time on H2%n",
        job.name(),
        engine,
        result.seconds(),
        result.seconds() / h2.seconds());
  }
}
