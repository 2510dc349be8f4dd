package dev.penstock.bench.core;

import static java.util.Objects.requireNonNull;

import dev.penstock.Flow;
import dev.penstock.Penstock;
import dev.penstock.run.Listener;
import dev.penstock.run.Timing;
import dev.penstock.testdata.TestDatabase;
import dev.penstock.testdata.TestEngine;
import dev.penstock.type.Values;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Random;

/**
 * A million rows of CSV, surveyed and loaded, beside each engine's own loader, which is told the
 * types.
 */
public final class FileLoad {
  private static final int ROWS = 1_000_000;
  private static final String COLUMNS =
      "(id bigint, name varchar, amount numeric(8, 2), score double precision, born date, seen"
          + " timestamp, active boolean, note varchar)";

  private FileLoad() {}

  /** Takes no argument. It needs psql on the path. */
  public static void main(String[] arguments) throws Exception {
    Path file = write(Files.createTempFile("penstock-load", ".csv"));
    Flow everyColumn =
        Flow.csv(file.toString()).aggregate(all -> all.each("true", "$$", "count($$)"));
    try (TestDatabase sql = TestEngine.POSTGRES.create();
        Penstock db = Penstock.open(sql.url())) {
      String uri = sql.url().substring("jdbc:".length()).replaceFirst("[?&]currentSchema=\\w+", "");
      compare(
          "Postgres",
          db,
          everyColumn,
          "psql \\copy",
          () ->
              Stopwatch.requireSame(
                  0,
                  new ProcessBuilder(
                          "psql",
                          "-q",
                          "-v",
                          "ON_ERROR_STOP=1",
                          uri,
                          "-c",
                          "create temporary table t " + COLUMNS,
                          "-c",
                          "\\copy t from '" + file + "' csv header")
                      .inheritIO()
                      .start()
                      .waitFor()));
    }
    try (TestDatabase sql = TestEngine.H2.create();
        Penstock db = Penstock.open(sql.url())) {
      compare(
          "H2",
          db,
          everyColumn,
          "CSVREAD",
          () ->
              sql.execute(
                  "create table t "
                      + COLUMNS
                      + " as select * from csvread('"
                      + file
                      + "');\ndrop table t"));
    } finally {
      Files.delete(file);
    }
  }

  private static void compare(
      String engine, Penstock db, Flow flow, String peer, Stopwatch.Work theirs) throws Exception {
    var ours = new ArrayList<Double>();
    Penstock timed =
        db.withListener(
            new Listener() {
              @Override
              public void finished(Timing timing) {
                ours.add(timing.plan().plus(timing.load()).toNanos() / 1e6);
              }
            });
    double[] times =
        Stopwatch.medians(
            0,
            3,
            () ->
                Stopwatch.requireSame(
                    (long) ROWS, requireNonNull(timed.prepare(flow).one().get("id"))),
            theirs);
    Stopwatch.report(
        "A million rows of CSV into " + engine,
        ours.stream().sorted().toList().get(1),
        peer,
        times[1]);
  }

  private static Path write(Path file) throws IOException {
    var random = new Random(1);
    try (java.io.Writer out = Files.newBufferedWriter(file)) {
      out.write("id,name,amount,score,born,seen,active,note\n");
      for (int id = 1; id <= ROWS; id++) {
        LocalDate day = LocalDate.ofEpochDay(random.nextInt(20_000));
        out.write(
            id
                + ",name "
                + random.nextInt(50_000)
                + ","
                + BigDecimal.valueOf(random.nextInt(1_000_000), 2)
                + ","
                + BigDecimal.valueOf(random.nextInt(1_000_000_000), 8).toPlainString()
                + ","
                + day
                + ","
                + day
                + " "
                + Values.format(LocalTime.ofSecondOfDay(random.nextInt(86_400)))
                + ","
                + random.nextBoolean()
                + ","
                + (id % 5 == 0 ? "" : "\"north, " + id % 100 + "\"")
                + "\n");
      }
    }
    return file;
  }
}
