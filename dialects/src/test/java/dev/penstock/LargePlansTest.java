package dev.penstock;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.error.PlanException;
import dev.penstock.plan.How;
import dev.penstock.testdata.TestEngine;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Long, wide and deep plans give the right rows and SQL of a sane size; those past a limit are
 * refused.
 */
class LargePlansTest {
  private static final Flow ONE =
      Flow.from("orders").filter("id = 1").derive("x", "cast(id as double)").select("x");

  static Stream<TestEngine> engines() {
    return Stream.of(TestEngine.H2, TestEngine.POSTGRES);
  }

  @ParameterizedTest
  @MethodSource("engines")
  void runsLongChains(TestEngine engine) {
    try (var shop = new Shop(engine)) {
      Flow named = ONE;
      for (int i = 0; i < 160; i++) {
        named = named.derive("x", "x + x").named("flow" + i);
      }
      Map<Flow, Double> chains =
          Map.of(
              repeat(ONE, 490, flow -> flow.derive("x", "x + x")),
              Math.pow(2, 490),
              repeat(ONE, 200, flow -> flow.derive("x", "x + x").filter("x > 0")),
              Math.pow(2, 200),
              repeat(ONE, 40, flow -> flow.derive("x", "sum(x) over () + 1").limit(5)),
              41.0,
              named,
              Math.pow(2, 160));
      chains.forEach(
          (flow, expected) -> {
            Query<Double> query = shop.db.prepare(flow, Double.class);
            assertThat(query.sql().length()).isLessThan(200_000);
            assertThat(query.one())
                .isCloseTo(expected, org.assertj.core.data.Percentage.withPercentage(1e-7));
            assertThat(query.explain().lineage()).containsEntry("x", List.of("orders.id"));
          });
    }
  }

  @ParameterizedTest
  @MethodSource("engines")
  void runsFlowsThatEachReadTheLastOneTwice(TestEngine engine) {
    try (var shop = new Shop(engine)) {
      Flow flow = ONE;
      for (int i = 0; i < 30; i++) {
        Flow last = flow.named("level" + i);
        flow = last.union(last).aggregate(all -> all.compute("x", "sum(x)"));
      }
      assertThat(shop.db.prepare(flow, Double.class).one()).isEqualTo(Math.pow(2, 30));
    }
  }

  @ParameterizedTest
  @MethodSource("engines")
  void runsWidePlansAndManyJoins(TestEngine engine) {
    try (var shop = new Shop(engine)) {
      String columns =
          IntStream.range(0, 1000).mapToObj(i -> "c" + i + ": id + " + i).collect(joining(", "));
      Flow wide =
          Shop.steps(
              "{from: orders}, {derive: {"
                  + columns
                  + "}}, {derive_each: {match: name like 'c%', value: $$ * 2}}, {filter: c999 ="
                  + " 2000}");
      assertThat(shop.db.prepare(wide).one().get("c500")).isEqualTo(1002L);
      Flow joined = Flow.from("orders");
      for (int i = 0; i < 30; i++) {
        String prefix = "c" + i + "_";
        joined =
            joined.join(
                Flow.from("customers"),
                join -> join.how(How.LEFT).keys("customer_id").prefix(prefix));
      }
      assertThat(shop.db.prepare(joined.filter("id = 3")).one().get("c29_name")).isEqualTo("Bo");
    }
  }

  @ParameterizedTest
  @MethodSource("engines")
  void takesDeepExpressionsAndRefusesDeeperOnes(TestEngine engine) {
    try (var shop = new Shop(engine)) {
      Map<IntFunction<String>, Double> nestings =
          Map.of(
              depth -> "(1 + ".repeat(depth) + "x" + ")".repeat(depth), 201.0,
              depth -> "sqrt(".repeat(depth) + "x" + ")".repeat(depth), 1.0,
              depth -> "case when x > 0 then ".repeat(depth) + "x" + " end".repeat(depth), 1.0,
              depth -> "x" + " + x".repeat(depth), 201.0,
              depth -> "case when x < 0 then 0 else ".repeat(depth) + "x" + " end".repeat(depth),
                  1.0,
              depth -> "- ".repeat(depth) + "x", 1.0);
      nestings.forEach(
          (nesting, expected) -> {
            assertThat(shop.db.prepare(ONE.derive("x", nesting.apply(200)), Double.class).one())
                .isEqualTo(expected);
            assertThatThrownBy(() -> shop.db.prepare(ONE.derive("x", nesting.apply(20_000))))
                .isInstanceOf(PlanException.class)
                .hasMessageContaining("may nest 200 deep");
          });
    }
  }

  @ParameterizedTest
  @MethodSource("dev.penstock.testdata.TestEngine#available")
  void takesLongRunsAndNestedDivisions(TestEngine engine) {
    try (var shop = new Shop(engine)) {
      // Trino puts the parts together again, and refuses what it cannot compile.
      int terms = engine == TestEngine.TRINO ? 100 : 590;
      Map<Flow, Double> flows =
          Map.of(
              ONE.derive("x", "x" + " + x".repeat(terms)), terms + 1.0,
              ONE.filter(
                      IntStream.range(0, 4 * terms)
                          .mapToObj(i -> "x = " + i)
                          .collect(joining(" or "))),
                  1.0,
              ONE.filter(
                      IntStream.range(0, 2 * terms)
                          .mapToObj(i -> "x + " + i + " = 2")
                          .collect(joining(" or "))),
                  1.0,
              ONE.derive("x", "(2 / ".repeat(61) + "x" + ")".repeat(61)), 2.0,
              repeat(ONE, 61, flow -> flow.derive("x", "2 / x")), 2.0);
      flows.forEach(
          (flow, expected) ->
              assertThat(shop.db.prepare(flow, Double.class).one()).isEqualTo(expected));
    }
  }

  private static Flow repeat(Flow start, int times, UnaryOperator<Flow> step) {
    return Stream.iterate(start, step).skip(times).findFirst().orElseThrow();
  }
}
