package dev.penstock;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.testdata.TestEngine;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The engine's own EXPLAIN shows that Penstock's rules for text and NULLs cost no index. */
class IndexUseTest {
  private static final Flow EVENTS = Flow.from("events");

  static Stream<TestEngine> engines() {
    return Stream.of(TestEngine.H2, TestEngine.POSTGRES);
  }

  @ParameterizedTest
  @MethodSource("engines")
  void usesTheIndexesThatATableHas(TestEngine engine) {
    try (var shop = new Shop(engine)) {
      boolean h2 = engine == TestEngine.H2;
      shop.sql.execute(
          """
          create table events (id integer primary key, customer_id integer, code varchar(9), tag char(9), token uuid, made timestamp not null, note varchar(9));
          insert into events select x, x, concat('c', x), concat('t', x), %s, timestamp '2024-01-01 00:00:00' + x * interval '1' minute, concat('n', x) from %s;
          create index by_customer on events (customer_id);
          create index by_code on events (code);
          create index by_tag on events (tag);
          create index by_token on events (token);
          create index by_time on events (made desc, id desc);
          analyze%s;
          """
              .formatted(
                  h2 ? "random_uuid()" : "gen_random_uuid()",
                  h2 ? "system_range(1, 20000)" : "generate_series(1, 20000) x",
                  h2 ? "" : " events"));
      Map<String, Object> values =
          Map.of(
              "n",
              7,
              "text",
              "c7",
              "token",
              UUID.randomUUID(),
              "list",
              List.of(1, 2),
              "made",
              "2024-01-02 00:00");
      Map<Flow, String> wanted = new LinkedHashMap<>();
      wanted.put(EVENTS.filter("id = :n"), h2 ? "PRIMARY_KEY" : "events_pkey");
      wanted.put(EVENTS.derive("twice", "id * 2").filter("customer_id in :list"), "by_customer");
      wanted.put(EVENTS.filter("code = :text"), "by_code");
      wanted.put(EVENTS.filter("tag = :text"), "by_tag");
      wanted.put(EVENTS.filter("token = :token"), "by_token");
      wanted.put(
          Flow.from("customers").join(EVENTS, "customer_id").filter("name = :text"), "by_customer");
      wanted.put(
          EVENTS.aggregate(all -> all.by("code").compute("n", "count(*)")).filter("code = :text"),
          "by_code");
      wanted.put(EVENTS.sort("made desc").limit(20), "by_time");
      wanted.put(EVENTS.filter("id > :n").sort("id").limit(20), h2 ? "PRIMARY_KEY" : "events_pkey");
      wanted.put(
          EVENTS.filter("(made, id) < (:made, :n)").sort("made desc", "id desc").limit(20),
          "by_time");
      wanted.put(EVENTS.sort("code native").limit(20), "by_code");
      wanted.forEach(
          (flow, index) -> {
            Query<Row> query = shop.db.prepare(flow);
            for (String name : values.keySet()) {
              query =
                  flow.toYaml().matches("(?s).*:" + name + "\\b.*")
                      ? query.bind(name, values.get(name))
                      : query;
            }
            String plan = query.analyze().enginePlan();
            assertThat(plan)
                .as(flow.toYaml())
                .containsIgnoringCase(index)
                .doesNotContain("Seq Scan on events", "EVENTS.tableScan")
                .doesNotContainPattern("scanCount: \\d{3}");
          });
      assertThat(
              shop.db
                  .prepare(EVENTS.sort(h2 ? "customer_id" : "customer_id desc").limit(20))
                  .explain()
                  .notes())
          .singleElement()
          .asString()
          .containsIgnoringCase("cannot use the index by_customer");
    }
  }
}
