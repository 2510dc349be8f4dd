package dev.penstock.bench.core;

import dev.penstock.Flow;
import dev.penstock.Penstock;
import dev.penstock.testdata.TestDatabase;
import dev.penstock.testdata.TestEngine;
import java.util.List;
import java.util.stream.IntStream;

/** Opening a database and preparing one query, among 5,000 tables and among 5. */
public final class ManyTables {
  private ManyTables() {}

  /** Takes no argument. */
  public static void main(String[] arguments) throws Exception {
    for (TestEngine engine : List.of(TestEngine.H2, TestEngine.POSTGRES)) {
      try (TestDatabase sql = engine.create();
          var pool = new com.zaxxer.hikari.HikariDataSource()) {
        pool.setJdbcUrl(sql.url());
        Stopwatch.Work prepare =
            () -> Penstock.open(pool).prepare(Flow.from("t3").filter("id = :id"));
        IntStream.range(0, 5)
            .forEach(
                i ->
                    sql.execute(
                        "create table t" + i + " (id integer primary key, day_no integer)"));
        double few = Stopwatch.medians(500, 101, prepare)[0];
        IntStream.range(5, 5000)
            .forEach(i -> sql.execute("create table t" + i + " (id integer, day_no integer)"));
        Stopwatch.report(
            "Open and prepare among 5,000 tables, " + engine.dialect(),
            Stopwatch.medians(100, 101, prepare)[0],
            "among 5",
            few);

        // Dropping them all at once would take more locks than Postgres has.
        IntStream.range(5, 5000).forEach(i -> sql.execute("drop table t" + i));
      }
    }
  }
}
