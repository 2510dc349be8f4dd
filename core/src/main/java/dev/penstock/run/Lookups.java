package dev.penstock.run;

import dev.penstock.compile.Compiled;
import dev.penstock.dialect.LiveCatalog;
import dev.penstock.schema.Catalog;
import dev.penstock.sql.Arguments;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What preparing a plan asks of the database, through one connection that is taken only if needed.
 */
public final class Lookups implements AutoCloseable {
  private final Database database;
  private @Nullable Connection connection;

  /** Takes no connection yet. */
  public Lookups(Database database) {
    this.database = database;
  }

  /** Returns the database's tables. */
  public Catalog catalog() {
    return new LiveCatalog(database.dialect().metadata(), this::connection);
  }

  /** Runs a small query now. Only the defaults of parameters are known this early. */
  public List<@Nullable Object[]> rows(Compiled query, Arguments defaults) {
    return Session.call(
        database,
        Request.of(defaults).on(connection()),
        error -> "",
        session ->
            session.read(
                session.choose(query),
                false,
                cursor -> {
                  var rows = new ArrayList<@Nullable Object[]>();
                  cursor.forEach(rows::add);
                  return rows;
                }));
  }

  private Connection connection() {
    if (connection == null) {
      connection = database.connect();
    }
    return connection;
  }

  @Override
  public void close() {
    try {
      if (connection != null) {
        connection.close();
      }
    } catch (SQLException e) {
      throw database.failure("", e);
    }
  }
}
