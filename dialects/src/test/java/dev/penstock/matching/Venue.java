package dev.penstock.matching;

import dev.penstock.Flow;
import dev.penstock.Penstock;
import dev.penstock.Row;
import dev.penstock.plan.Route;
import dev.penstock.testdata.TestDatabase;
import dev.penstock.testdata.TestEngine;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** A database, a user and a route on which a join is tried. */
final class Venue implements AutoCloseable {
  private final String name;
  private final Connection owner;
  private final Connection user;
  final Penstock db;
  final Route route;
  private Optional<TestDatabase> database = Optional.empty();

  private Venue(String name, Connection owner, Connection user, Penstock db, Route route) {
    this.name = name;
    this.owner = owner;
    this.user = user;
    this.db = db;
    this.route = route;
  }

  static Venue h2(boolean functions) throws SQLException {
    String url = "jdbc:h2:mem:" + UUID.randomUUID();
    Connection connection = DriverManager.getConnection(url);
    Penstock db = Penstock.open(url);
    if (functions) {
      db.installFunctions();
    }
    return new Venue(
        functions ? "h2 with functions" : "h2 without functions",
        connection,
        connection,
        db,
        Route.AUTO);
  }

  static Venue of(TestEngine engine) {
    TestDatabase database = engine.create();
    Connection connection = database.connect();
    database.close();
    return new Venue(
        engine.dialect(), connection, connection, Penstock.open(database.url()), Route.AUTO);
  }

  /** A reader has only SELECT, works in a read-only transaction, and cannot see fuzzystrmatch. */
  static Venue postgres(ScratchPostgres server, boolean reader, Route route) throws SQLException {
    String url = reader ? server.readerUrl() : server.url();
    // The tables change their types, which a statement that the server has kept cannot follow.
    Connection user = DriverManager.getConnection(url + "&prepareThreshold=0");
    user.setAutoCommit(!reader);
    user.setReadOnly(reader);
    return new Venue(
        "postgres " + route + (reader ? " as a reader" : ""),
        DriverManager.getConnection(server.url()),
        user,
        Penstock.open(url),
        route);
  }

  /** Trino takes the sql route; the others take the java route, and have the functions. */
  static Venue server(TestEngine engine) {
    TestDatabase database = engine.create();
    Connection connection = database.connect();
    Penstock db = Penstock.open(database.url());
    db.installFunctions();
    var venue =
        new Venue(
            engine.dialect() + " with functions",
            connection,
            connection,
            db,
            engine == TestEngine.TRINO ? Route.SQL : Route.AUTO);
    venue.database = Optional.of(database);
    return venue;
  }

  /** Returns whether it has no indexes, and takes seconds over a join of a few rows. */
  boolean isCluster() {
    return name.startsWith("trino");
  }

  /** Replaces a table. */
  void table(String table, String columns, List<Object[]> rows) throws SQLException {
    execute("drop table if exists " + table, "create table " + table + " (" + columns + ")");
    if (rows.isEmpty()) {
      return;
    }
    String marks = "(" + String.join(", ", Collections.nCopies(rows.get(0).length, "?")) + ")";
    try (PreparedStatement insert =
        owner.prepareStatement(
            "insert into "
                + table
                + " values "
                + String.join(", ", Collections.nCopies(rows.size(), marks)))) {
      int position = 1;
      for (Object[] row : rows) {
        for (Object value : row) {
          insert.setObject(position++, value);
        }
      }
      insert.execute();
    }
  }

  void execute(String... statements) throws SQLException {
    try (Statement statement = owner.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  List<Row> rows(Flow flow) throws SQLException {
    try {
      return db.prepare(flow).on(user).list();
    } finally {
      if (!user.getAutoCommit()) {
        user.rollback();
      }
    }
  }

  @Override
  public void close() throws SQLException {
    db.close();
    user.close();
    owner.close();
    database.ifPresent(TestDatabase::close);
  }

  @Override
  public String toString() {
    return name;
  }
}
