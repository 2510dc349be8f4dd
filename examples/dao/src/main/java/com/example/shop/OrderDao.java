package com.example.shop;

import static dev.penstock.dsl.Expr.col;
import static dev.penstock.dsl.Expr.param;

import dev.penstock.Flow;
import dev.penstock.Penstock;
import dev.penstock.Query;
import java.math.BigDecimal;
import java.sql.Connection;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** Prepares each query once, so a mistake shows at start-up. Any number of threads may call it. */
final class OrderDao {
  enum Status {
    OPEN,
    PAID,
    VOID
  }

  record Order(long id, LocalDate placedOn, Status status, BigDecimal amount) {}

  record Spend(String country, long orders, BigDecimal total) {}

  private final Query<Order> byId;
  private final Query<Order> latest;
  private final Query<Spend> spend;

  OrderDao(Penstock db) {
    Flow orders = Flow.from("orders");
    String[] columns = {"id", "placed_on", "status", "amount"};
    byId = db.prepare(orders.filter("id = :id").select(columns), Order.class);
    latest =
        db.prepare(
            orders
                .filter(col("customer_id").in(param("customers")))
                .sort(col("placed_on").desc())
                .limit(":count")
                .select(columns),
            Order.class);
    spend = db.prepare(Flow.resource(OrderDao.class, "spend.yaml"), Spend.class);
  }

  Optional<Order> find(long id) {
    return byId.bind("id", id).findOne();
  }

  List<Order> latestOf(Collection<Long> customers, int count) {
    return latest.bind("customers", customers).bind("count", count).list();
  }

  /** Reads inside the caller's transaction, and so sees what that has written. */
  List<Spend> spendSince(LocalDate since, Connection transaction) {
    return spend.bind("since", since).on(transaction).list();
  }
}
