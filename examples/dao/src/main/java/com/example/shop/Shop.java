package com.example.shop;

import dev.penstock.Penstock;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.List;

/** Fills an embedded database and reads it through the DAO. */
public final class Shop {
  private static final String URL = "jdbc:h2:mem:shop";

  private Shop() {}

  public static void main(String[] args) throws SQLException {
    try (Connection connection = DriverManager.getConnection(URL);
        Statement statement = connection.createStatement();
        Penstock db = Penstock.open(URL)) {
      statement.execute("runscript from 'classpath:/com/example/shop/shop.sql'");
      var orders = new OrderDao(db);
      System.out.println(orders.find(2).orElseThrow());
      orders.latestOf(List.of(1L, 2L), 2).forEach(System.out::println);

      connection.setAutoCommit(false);
      statement.execute("update orders set status = 'VOID' where id = 1");
      orders.spendSince(LocalDate.of(2024, 1, 1), connection).forEach(System.out::println);
      connection.rollback();
    }
  }
}
