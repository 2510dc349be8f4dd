package dev.penstock.bench.core;

import dev.penstock.Flow;
import dev.penstock.Penstock;
import dev.penstock.Query;
import dev.penstock.testdata.TestDatabase;
import dev.penstock.testdata.TestEngine;
import java.util.function.Function;

/** Ten million rows of Postgres in a small heap: streamed, and joined from another database. */
public final class LargeTable {
  private static final long ROWS = 10_000_000;
  private static final int KEYS = 10_000;

  private LargeTable() {}

  record Account(long id, String name) {}

  /** Takes no argument. Set the heap with {@code JAVA_OPTS=-Xmx64m}. */
  public static void main(String[] arguments) throws Exception {
    String heap = " with a " + (Runtime.getRuntime().maxMemory() >> 20) + " MB heap";
    try (TestDatabase far = TestEngine.POSTGRES.create();
        TestDatabase near = TestEngine.POSTGRES.create();
        Penstock other = Penstock.open(far.url());
        Penstock local = Penstock.open(near.url())) {
      far.execute(
          "create unlogged table accounts as select n as id, 'account ' || n as name from"
              + " generate_series(1, "
              + ROWS
              + ") n;\n"
              + "alter table accounts add primary key (id);\nanalyze accounts");
      near.execute(
          "create table visits as select n * 997 as id from generate_series(1, "
              + KEYS
              + ") n;\nanalyze visits");
      Query<Account> accounts = other.prepare(Flow.from("accounts"), Account.class);
      Stopwatch.report(
          "10 million rows streamed into records" + heap,
          Stopwatch.millis(
              () ->
                  Stopwatch.requireSame(
                      ROWS * (ROWS + 1) / 2,
                      accounts.withStream(rows -> rows.mapToLong(Account::id).sum()))));

      Penstock db = local.withConnection("far", other);
      Flow remote = Flow.table("accounts", "far");
      Function<Flow, Stopwatch.Work> join =
          side ->
              () ->
                  Stopwatch.requireSame(
                      KEYS, db.prepare(Flow.from("visits").join(side, "id")).list().size());

      // No key can be sent past a limit, so that side is copied.
      Stopwatch.report(
          "10,000 rows join 10 million of another database" + heap,
          Stopwatch.millis(join.apply(remote)),
          "copying the table",
          Stopwatch.millis(join.apply(remote.limit(ROWS))));
    }
  }
}
