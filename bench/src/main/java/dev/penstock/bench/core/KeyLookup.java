package dev.penstock.bench.core;

import com.zaxxer.hikari.HikariDataSource;
import dev.penstock.Flow;
import dev.penstock.Penstock;
import dev.penstock.Query;
import dev.penstock.testdata.TestDatabase;
import dev.penstock.testdata.TestEngine;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import javax.sql.DataSource;
import org.jdbi.v3.core.Jdbi;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.SQLDialect;
import org.jooq.impl.DSL;

/**
 * A prepared lookup on Postgres by hand-written JDBC, Penstock, Jdbi and jOOQ, through one pool.
 */
public final class KeyLookup {
  private static final int ROWS = 100_000;
  private static final int CALLS = 200;
  private static final String SQL = "select id, status, amount from orders where id = ?";

  private KeyLookup() {}

  record Order(long id, String status, BigDecimal amount) {}

  private interface Finder {
    Order find(long id) throws SQLException;
  }

  /** Takes no argument. */
  public static void main(String[] arguments) throws Exception {
    try (TestDatabase sql = TestEngine.POSTGRES.create();
        var pool = new HikariDataSource()) {
      sql.execute(
          "create table orders (id bigint primary key, status text, amount numeric(10, 2));\n"
              + "insert into orders select n, 'open', n / 100.0 from generate_series(1, "
              + ROWS
              + ") n;\nvacuum analyze orders");
      pool.setJdbcUrl(sql.url());
      Query<Order> query =
          Penstock.open(pool).prepare(Flow.from("orders").filter("id = :id"), Order.class);
      Jdbi jdbi = Jdbi.create(pool);
      DSLContext jooq = DSL.using(pool, SQLDialect.POSTGRES);
      Field<Long> key = DSL.field("id", Long.class);
      Field<String> status = DSL.field("status", String.class);
      Field<BigDecimal> amount = DSL.field("amount", BigDecimal.class);
      double[] times =
          Stopwatch.medians(
              60,
              101,
              calls(id -> byHand(pool, id)),
              calls(id -> query.bind("id", id).one()),
              calls(
                  id ->
                      jdbi.withHandle(
                          handle ->
                              handle
                                  .createQuery(SQL)
                                  .bind(0, id)
                                  .map((row, context) -> order(row))
                                  .one())),
              calls(
                  id ->
                      jooq.select(key, status, amount)
                          .from("orders")
                          .where(key.eq(id))
                          .fetchSingle(org.jooq.Records.mapping(Order::new))));
      List<String> names = List.of("Penstock", "Jdbi", "jOOQ");
      for (int i = 0; i < names.size(); i++) {
        Stopwatch.report(
            "A lookup by key on Postgres, " + names.get(i),
            times[i + 1] / CALLS,
            "JDBC by hand",
            times[0] / CALLS);
      }
    }
  }

  private static Stopwatch.Work calls(Finder finder) {
    var random = new Random(1);
    return () -> {
      for (int i = 0; i < CALLS; i++) {
        long id = 1L + random.nextInt(ROWS);
        Stopwatch.requireSame(id, finder.find(id).id());
      }
    };
  }

  private static Order byHand(DataSource pool, long id) throws SQLException {
    try (Connection connection = pool.getConnection();
        PreparedStatement statement = connection.prepareStatement(SQL)) {
      statement.setLong(1, id);
      try (ResultSet row = statement.executeQuery()) {
        row.next();
        return order(row);
      }
    }
  }

  private static Order order(ResultSet row) throws SQLException {
    return new Order(row.getLong(1), row.getString(2), row.getBigDecimal(3));
  }
}
