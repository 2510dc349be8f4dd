package dev.penstock.bench.core;

import dev.penstock.Flow;
import dev.penstock.Penstock;
import dev.penstock.testdata.TestDatabase;
import dev.penstock.testdata.TestEngine;
import java.util.ArrayList;

/** On H2, 100,000 rows joined to 10,000 with no index: staged by Penstock, and as plain SQL. */
public final class UnindexedJoin {
  private UnindexedJoin() {}

  /** Takes no argument. The plain join runs for a minute or so. */
  public static void main(String[] arguments) throws Exception {
    try (TestDatabase sql = TestEngine.H2.create();
        Penstock db = Penstock.open(sql.url())) {
      sql.execute(
          """
          create table sales as select x as id, mod(x * 7919, 12000) as item, mod(x, 97) as quantity from system_range(1, 100000);
          create table items as select mod(x * 31, 10000) as item, mod(x, 13) as price from system_range(1, 10000)\
          """);
      Flow flow =
          Flow.from("sales")
              .join(Flow.from("items"), "item")
              .aggregate(all -> all.compute("total", "sum(quantity * price)"));
      var answers = new ArrayList<String>();
      double starting = Stopwatch.millis(() -> db.prepare(flow).sql());
      double staged =
          Stopwatch.millis(() -> answers.add(db.prepare(flow, Long.class).one().toString()));
      double plain =
          Stopwatch.millis(
              () ->
                  answers.addAll(
                      sql.rows(
                          "select sum(quantity * price) from sales join items on sales.item ="
                              + " items.item")));
      Stopwatch.requireSame(answers.get(1), answers.get(0));
      Stopwatch.report("The first prepare in a JVM, which loads Calcite and jOOQ", starting);
      Stopwatch.report(
          "100,000 rows join 10,000 unindexed ones on H2: prepared, staged and run once",
          staged,
          "plain SQL",
          plain);
    }
  }
}
