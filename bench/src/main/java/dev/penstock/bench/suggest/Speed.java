package dev.penstock.bench.suggest;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.penstock.Flow;
import dev.penstock.Penstock;
import dev.penstock.suggest.JoinBuilder;
import dev.penstock.suggest.JoinSuggestion;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Times suggestions for two tables of 30 columns in the Postgres at {@code
 * PENSTOCK_BENCH_POSTGRES}. The argument is their number of rows, a million unless given.
 */
public final class Speed {
  private static final List<String> FILLERS =
      List.of(
          "(random() * 1000000)::int",
          "(random() * 50)::int",
          "left(md5(random()::text), 12)",
          "'kind ' || (random() * 20)::int",
          "date '2020-01-01' + (random() * 1500)::int",
          "round((random() * 1000)::numeric, 2)",
          "timestamp '2020-01-01' + random() * interval '1500 days'");

  private Speed() {}

  /** Fills the tables, and times three runs; the first has a cold JVM. */
  public static void main(String[] args) throws SQLException {
    String url =
        requireNonNull(
            System.getenv("PENSTOCK_BENCH_POSTGRES"), "set PENSTOCK_BENCH_POSTGRES to a JDBC URL");
    int rows = args.length > 0 ? Integer.parseInt(args[0]) : 1_000_000;
    try (Connection connection = DriverManager.getConnection(url);
        Statement sql = connection.createStatement();
        Penstock db = Penstock.open(url)) {
      try {
        sql.execute(
            table(
                "bench_sales",
                "s",
                "'C' || (1 + floor(random() * %d)::int) as buyer".formatted(rows),
                rows));
        sql.execute(table("bench_clients", "c", "'C' || n as account", rows));
        for (int run = 1; run <= 3; run++) {
          long start = System.nanoTime();
          List<JoinSuggestion> found =
              JoinBuilder.of(db, Flow.from("bench_sales"), Flow.from("bench_clients"))
                  .suggestions();
          System.out.printf(
              "run %d: %.1f s, %d suggestions, first %s%n",
              run, (System.nanoTime() - start) / 1e9, found.size(), found.get(0));
        }
      } finally {
        sql.execute("drop table if exists bench_sales, bench_clients");
      }
    }
  }

  private static String table(String name, String tag, String key, int rows) {
    String fillers =
        IntStream.range(0, 28)
            .mapToObj(i -> FILLERS.get(i % FILLERS.size()) + " as " + tag + i)
            .collect(joining(", "));
    return "create unlogged table %1$s as select n as id, %2$s, %3$s from generate_series(1, %4$d) as n; analyze %1$s"
        .formatted(name, fillers, key, rows);
  }
}
