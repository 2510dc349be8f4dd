package dev.penstock;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.penstock.testdata.TestDatabase;
import dev.penstock.testdata.TestEngine;
import java.util.Map;
import java.util.stream.IntStream;

/** A small database that API tests share the shape of, and Penstock opened on it. */
public final class Shop implements AutoCloseable {
  public final TestDatabase sql;
  public final Penstock db;

  /** Makes the tables on an engine. */
  public Shop(TestEngine engine) {
    assumeTrue(TestEngine.available().contains(engine), engine + " is not available");
    sql =
        engine
            .create()
            .execute(
                """
                create table customers (customer_id integer not null primary key, name varchar(20) not null, country varchar(2));
                insert into customers values (1, 'Ada', 'NO'), (2, 'Bo', 'SE'), (3, 'Cy', null);
                create table orders (id bigint not null primary key, customer_id integer, status varchar(10), amount decimal(10,2), placed_on date);
                insert into orders values (1, 1, 'OPEN', 10.50, date '2024-01-05'), (2, 1, 'paid', 20.00, date '2024-02-29'),
                  (3, 2, 'PAID', 5.25, date '2024-03-01'), (4, null, null, null, null);
                """);
    db = Penstock.open(sql.url());
  }

  /** Returns the flow of a plan's steps, written in YAML's flow style. */
  public static Flow steps(String yaml) {
    return Flow.parse("steps: [" + yaml + "]");
  }

  /** Returns that many rows of one column {@code n}, counted from 1. */
  public static Flow numbers(int count) {
    return Flow.rows(IntStream.rangeClosed(1, count).mapToObj(n -> Map.of("n", n)).toList());
  }

  @Override
  public void close() {
    db.close();
    sql.close();
  }
}
