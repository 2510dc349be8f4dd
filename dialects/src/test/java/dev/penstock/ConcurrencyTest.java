package dev.penstock;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.penstock.error.DataException;
import dev.penstock.plan.Route;
import dev.penstock.testdata.TestEngine;
import java.sql.Connection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Many threads share a few queries and a small pool. {@code -Dcalls=N} sets how many calls they
 * make.
 */
class ConcurrencyTest {
  private static final int THREADS = 32;
  private static final int POOL = 4;
  private static final int ROWS = 50;

  static Stream<TestEngine> engines() {
    return Stream.of(TestEngine.H2, TestEngine.POSTGRES);
  }

  @ParameterizedTest
  @MethodSource("engines")
  void everyAnswerIsRightAndNothingIsLeft(TestEngine engine) throws Exception {
    try (var shop = new Shop(engine);
        var pool = new HikariDataSource()) {
      shop.sql.execute(
          "create table items (id integer primary key, parity integer, code varchar(12));\n"
              + "insert into items values "
              + IntStream.rangeClosed(1, ROWS)
                  .mapToObj(n -> "(" + n + ", " + n % 2 + ", '" + code(n) + "')")
                  .collect(joining(", ")));
      pool.setJdbcUrl(shop.sql.url());
      pool.setMaximumPoolSize(POOL);
      pool.setConnectionTimeout(Duration.ofMinutes(2).toMillis());
      List<java.util.function.IntConsumer> calls = calls(Penstock.open(pool));
      int each = Integer.getInteger("calls", 6400) / THREADS;
      ExecutorService threads = Executors.newFixedThreadPool(THREADS);
      List<Callable<Integer>> work =
          IntStream.range(0, THREADS)
              .<Callable<Integer>>mapToObj(
                  seed ->
                      () -> {
                        var random = new Random(seed);
                        IntStream.range(0, each)
                            .forEach(
                                call ->
                                    calls
                                        .get(
                                            random.nextInt(10) == 0
                                                ? 3 + random.nextInt(4)
                                                : random.nextInt(3))
                                        .accept(1 + random.nextInt(ROWS)));
                        return each;
                      })
              .toList();
      for (Future<Integer> done : threads.invokeAll(work)) {
        assertThat(done.get()).isEqualTo(each);
      }
      threads.shutdown();
      assertThat(pool.getHikariPoolMXBean().getActiveConnections()).isZero();
      var connections = new ArrayList<Connection>();
      for (int i = 0; i < POOL; i++) {
        connections.add(pool.getConnection());
      }
      for (Connection connection : connections) {
        assertThat(TransactionsTest.temporaryTables(connection, engine)).isZero();
        connection.close();
      }
    }
  }

  /** Three plain calls, then a staged one, a fuzzy one on each route, and one that fails. */
  private static List<java.util.function.IntConsumer> calls(Penstock db) {
    Flow items = Flow.from("items");
    Flow some = items.filter("id <= :n");
    Query<String> lookup = db.prepare(items.filter("id = :n").select("code"), String.class);
    Query<Row> listed = db.prepare(items.filter("id in :ids"));
    Query<Long> streamed = db.prepare(some.select("id"), Long.class);
    Query<Long> staged =
        db.prepare(
            items
                .filter("parity = 1")
                .join(
                    some.aggregate(all -> all.by("parity").compute("odd", "count(*)")).cache(),
                    "parity")
                .select("odd")
                .distinct(),
            Long.class);
    Function<Route, Query<Long>> fuzzy =
        route ->
            db.prepare(
                Flow.parse(
                    """
                    steps:
                      - from: items
                      - filter: id = :n
                      - derive: {typed: code || 'z'}
                      - select: [typed]
                      - fuzzy_join: {with: items, keys: {typed: code}, max_distance: 1%s}
                      - select: [id]
                    """
                        .formatted(route == Route.JAVA ? ", route: java" : "")),
                Long.class);
    Query<Long> byDefault = fuzzy.apply(Route.AUTO);
    Query<Long> inJava = fuzzy.apply(Route.JAVA);
    Query<Row> failing = db.prepare(some.cache().assertThat("id < :n"));
    return List.of(
        n -> assertThat(lookup.bind("n", n).one()).isEqualTo(code(n)),
        n ->
            assertThat(listed.bind("ids", IntStream.rangeClosed(1, n).toArray()).count())
                .isEqualTo(n),
        n ->
            assertThat(streamed.bind("n", n).<Long>withStream(ids -> ids.mapToLong(id -> id).sum()))
                .isEqualTo(n * (n + 1L) / 2),
        n -> assertThat(staged.bind("n", n).one()).isEqualTo((n + 1) / 2),
        n -> assertThat(byDefault.bind("n", n).one()).isEqualTo(n),
        n -> assertThat(inJava.bind("n", n).one()).isEqualTo(n),
        n ->
            assertThatThrownBy(() -> failing.bind("n", n).list())
                .isInstanceOf(DataException.class)
                .hasMessageEndingWith("id = " + n + "."));
  }

  private static String code(int n) {
    return String.format(Locale.ROOT, "%02d", n).repeat(3);
  }
}
