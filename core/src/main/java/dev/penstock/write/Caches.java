package dev.penstock.write;

import dev.penstock.compile.Prepared;
import dev.penstock.dialect.Dialect;
import dev.penstock.dialect.LiveCatalog;
import dev.penstock.error.PlanException;
import dev.penstock.planfile.PlanFile;
import dev.penstock.resolve.KeptCache;
import dev.penstock.run.Request;
import dev.penstock.run.Runner;
import dev.penstock.run.Session;
import dev.penstock.schema.Table;
import dev.penstock.schema.TableColumn;
import dev.penstock.sql.Arguments;
import dev.penstock.type.Column;
import dev.penstock.type.Type;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jooq.impl.DSL;

/**
 * Brings a plan's kept caches up to date. A cache table has one more column, always NULL, whose
 * name holds a hash of its plan and parameters. That tells it from a user's table, and comes and
 * goes with it.
 */
public final class Caches {
  private static final String MARK = "penstock_cache_";
  private static final int HASH_BYTES = 16;

  /** Threads that all find a table missing must not all create it. */
  private static final Map<String, Object> BUILDING = new ConcurrentHashMap<>();

  private Caches() {}

  /**
   * Builds each table that is missing or out of date, or every one with {@code refresh}.
   *
   * @return the request, guarded so that it fails if someone rebuilds a table for another plan
   *     meanwhile
   */
  public static Request update(Runner runner, Request request, boolean refresh) {
    Request guarded = request;
    for (KeptCache cache : runner.prepared().resolved().caches()) {
      Dialect dialect = runner.database().dialect();
      cache.parameters().forEach(request.arguments()::require);
      var mark =
          new Column(
              dialect.metadata().fold(MARK + hash(cache, request.arguments())), Type.BOOLEAN);
      List<String> name;
      synchronized (
          BUILDING.computeIfAbsent(
              cache.input().name().toLowerCase(Locale.ROOT), table -> new Object())) {
        name =
            runner.call(
                guarded, session -> update(session, runner.prepared(), cache, mark, refresh));
      }
      guarded =
          guarded.guardedBy(
              new Request.Guard(
                  cache.place()
                      + ": table "
                      + cache.input().name()
                      + " was rebuilt for another plan during this run",
                  dialect.statement(
                      DSL.sql(
                          "select {0} from {1} where 1 = 0",
                          DSL.name(mark.name()), DSL.name(name)))));
    }
    return guarded;
  }

  private static List<String> update(
      Session session, Prepared prepared, KeptCache cache, Column mark, boolean refresh)
      throws SQLException {
    Table table = cache.input().table();
    Optional<Table> existing =
        new LiveCatalog(session.database().dialect().metadata(), session::connection)
            .find(table.name());
    List<String> found =
        existing.stream().flatMap(old -> old.columns().stream()).map(TableColumn::sqlName).toList();
    if (existing.isPresent()
        && found.stream()
            .noneMatch(column -> column.toLowerCase(Locale.ROOT).matches(MARK + "\\p{XDigit}+"))) {
      throw new PlanException(
              "table "
                  + existing.get().name()
                  + " is not a cache that Penstock made, so it is left alone. Name another table.")
          .placedAt(cache.place());
    }
    if (refresh || !found.contains(mark.name())) {
      List<Column> columns =
          table.columns().stream()
              .map(column -> new Column(column.sqlName(), column.type()))
              .toList();
      new Creation(session, table.sqlName(), columns, List.of(mark), existing.map(Table::sqlName))
          .fill(prepared.compileAlone(cache.checks(), cache.rows()));
    }
    return table.sqlName();
  }

  private static String hash(KeptCache cache, Arguments arguments) {
    var text =
        new StringBuilder(PlanFile.write(cache.definition())).append(cache.input().columns());
    new TreeSet<>(cache.parameters())
        .forEach(
            name -> text.append('\n').append(name).append('=').append(arguments.describe(name)));
    try {
      return HexFormat.of()
          .formatHex(
              MessageDigest.getInstance("SHA-256")
                  .digest(text.toString().getBytes(StandardCharsets.UTF_8)),
              0,
              HASH_BYTES);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has SHA-256", e);
    }
  }
}
