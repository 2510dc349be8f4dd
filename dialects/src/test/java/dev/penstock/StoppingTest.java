package dev.penstock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.error.DatabaseException;
import dev.penstock.plan.How;
import dev.penstock.run.Cancellation;
import dev.penstock.testdata.TestEngine;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Timeouts and cancellations stop the server's work, and leave the connection fit for the next
 * call.
 */
class StoppingTest {
  private static final Flow THOUSAND = Shop.numbers(1000).cache();

  /** A trillion rows: it ends only by being stopped. */
  private static final Flow ENDLESS =
      Stream.of("a_", "b_", "c_")
          .reduce(
              THOUSAND,
              (flow, prefix) -> flow.join(THOUSAND, join -> join.how(How.CROSS).prefix(prefix)),
              (a, b) -> a)
          .aggregate(all -> all.compute("total", "sum(n + a_n + b_n + c_n)"));

  static Stream<TestEngine> engines() {
    return Stream.of(TestEngine.values()).filter(engine -> engine != TestEngine.TRINO);
  }

  @ParameterizedTest
  @MethodSource("engines")
  @org.junit.jupiter.api.Timeout(120)
  void stopsTheServer(TestEngine engine) throws SQLException {
    try (var shop = new Shop(engine);
        Connection connection = shop.sql.connect()) {
      Query<Row> endless = shop.db.prepare(ENDLESS).on(connection);
      Query<Row> quick = shop.db.prepare(Flow.from("orders")).on(connection);
      assertStopped(() -> endless.timeout(Duration.ofMillis(300)).list(), "timed out after 300 ms");
      assertThat(quick.timeout(Duration.ofMinutes(1)).count()).isEqualTo(4);

      var cancellation = new Cancellation();
      CompletableFuture.delayedExecutor(300, TimeUnit.MILLISECONDS).execute(cancellation::cancel);
      connection.setAutoCommit(false);
      assertStopped(() -> endless.cancelledBy(cancellation).list(), "cancelled");
      assertStopped(() -> quick.cancelledBy(cancellation).list(), "cancelled");
      if (engine == TestEngine.DUCKDB) {
        // Any error aborts a DuckDB transaction.
        connection.rollback();
      }
      assertThat(quick.count()).isEqualTo(4);
      connection.commit();
      assertThat(TransactionsTest.temporaryTables(connection, engine)).isZero();
    }
  }

  @ParameterizedTest
  @MethodSource("engines")
  void stopsAStreamBetweenRows(TestEngine engine) {
    try (var shop = new Shop(engine)) {
      var cancellation = new Cancellation();
      assertStopped(
          () ->
              shop.db
                  .prepare(THOUSAND)
                  .cancelledBy(cancellation)
                  .withStream(rows -> rows.peek(row -> cancellation.cancel()).toList()),
          "cancelled");
    }
  }

  private static void assertStopped(Runnable call, String message) {
    assertThatThrownBy(call::run)
        .hasMessageContaining(message)
        .isInstanceOfSatisfying(
            DatabaseException.class,
            e -> assertThat(e.sqlState()).contains(DatabaseException.CANCELLED));
  }
}
