package dev.penstock.bench.core;

import static java.util.stream.Collectors.joining;

import dev.penstock.Flow;
import dev.penstock.Penstock;
import dev.penstock.plan.How;
import dev.penstock.testdata.TestDatabase;
import dev.penstock.testdata.TestEngine;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/**
 * How long plans take to check and compile, warm, and how long a plan that could explode takes to
 * run.
 */
public final class Compile {
  private Compile() {}

  /** Takes no argument. */
  public static void main(String[] arguments) throws Exception {
    for (TestEngine engine :
        TestEngine.available().stream()
            .filter(Set.of(TestEngine.H2, TestEngine.POSTGRES)::contains)
            .toList()) {
      try (TestDatabase sql = engine.create();
          Penstock db = Penstock.open(sql.url())) {
        sql.execute(
            """
            create table orders (id bigint, customer_id bigint, status varchar(9), amount double precision);
            insert into orders values (1, 1, 'open', 1);
            create table customers (customer_id bigint primary key, country varchar(2))\
            """);
        Penstock offline = Penstock.offline(engine.dialect(), db.schema());
        String on = ", " + engine.dialect();
        Stopwatch.report(
            "Ten steps, built, compiled and printed" + on,
            Stopwatch.medians(3000, 1001, () -> offline.prepare(tenSteps()).sql())[0]);
        Stopwatch.report(
            "The same, reading both tables' definitions" + on,
            Stopwatch.medians(300, 201, () -> db.prepare(tenSteps()).sql())[0]);
        Flow doubled =
            repeat(
                Flow.from("orders").derive("x", "amount").select("x"),
                200,
                (flow, i) -> flow.derive("x", "x + x"));
        Stopwatch.report(
            "200 steps of `x + x`, compiled and run" + on,
            Stopwatch.millis(() -> db.prepare(doubled, Double.class).one()));
        Flow orders = Flow.from("orders");
        var large = new LinkedHashMap<String, Flow>();
        large.put(
            "1,000 columns",
            Flow.parse(
                "steps: [{from: orders}, {derive: {"
                    + IntStream.range(0, 1000)
                        .mapToObj(i -> "c" + i + ": amount + " + i)
                        .collect(joining(", "))
                    + "}}, {filter: c9 > 1}]"));
        large.put(
            "500 steps",
            repeat(
                    orders,
                    249,
                    (flow, i) -> flow.derive("amount", "amount * 2 + " + i).filter("amount > " + i))
                .sort("id"));
        large.put(
            "A 30-way join",
            repeat(
                    orders,
                    30,
                    (flow, i) ->
                        flow.join(
                            Flow.from("customers"),
                            join -> join.keys("customer_id").prefix("c" + i)))
                .filter("c0country = 'NO'"));
        for (Map.Entry<String, Flow> plan : large.entrySet()) {
          Stopwatch.report(
              plan.getKey() + ", compiled" + on,
              Stopwatch.medians(1, 3, () -> offline.prepare(plan.getValue()).sql())[0]);
        }
      }
    }
  }

  private static Flow tenSteps() {
    return Flow.from("orders")
        .filter("status <> 'void'")
        .derive("net", "amount * 0.8")
        .derive("big", "net > 100")
        .drop("status")
        .join(Flow.from("customers"), join -> join.how(How.LEFT).keys("customer_id"))
        .aggregate(all -> all.by("country").compute("n", "count(*)").compute("total", "sum(net)"))
        .filter("n > 5")
        .sort("total desc")
        .limit(10);
  }

  private static Flow repeat(Flow start, int times, BiFunction<Flow, Integer, Flow> step) {
    Flow flow = start;
    for (int i = 0; i < times; i++) {
      flow = step.apply(flow, i);
    }
    return flow;
  }
}
