package dev.penstock.h2;

import dev.penstock.dialect.Driver;
import dev.penstock.dialect.Metadata;
import java.sql.Connection;
import java.sql.SQLException;

final class H2Driver extends Driver {
  /**
   * H2's own level; its REPEATABLE READ takes each table's snapshot when that table is first read.
   */
  private static final int SNAPSHOT = 6;

  @Override
  public boolean allowsTemporaryTables(Connection connection) throws SQLException {
    return !Metadata.query(connection, "select readonly()", row -> row.getBoolean(1)).get(0);
  }

  @Override
  public Restore snapshot(Connection connection) throws SQLException {
    int before = connection.getTransactionIsolation();
    connection.setTransactionIsolation(SNAPSHOT);
    return () -> connection.setTransactionIsolation(before);
  }

  @Override
  public String describe(SQLException error) {
    return super.describe(error)
        .replaceFirst("(?s)(; SQL statement:.*| \\[\\d+-\\d+])$", "")
        .replaceFirst("(?s).*(cannot convert <.*> to [a-z]+(\\(\\d+,\\d+\\))?).*", "$1");
  }
}
