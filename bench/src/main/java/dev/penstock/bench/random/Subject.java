package dev.penstock.bench.random;

import static java.util.stream.Collectors.joining;

import dev.penstock.Flow;
import dev.penstock.Penstock;
import dev.penstock.Query;
import dev.penstock.Row;
import dev.penstock.bench.random.step.Table;
import dev.penstock.bench.random.step.Trial;
import dev.penstock.bench.random.value.Relation;
import dev.penstock.testdata.TestDatabase;
import dev.penstock.testdata.TestEngine;
import dev.penstock.type.Column;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Penstock on one engine. This is the only class of the comparison that calls the product. */
final class Subject implements AutoCloseable {
  private final TestEngine engine;
  private @Nullable Loaded loaded;

  private record Loaded(Map<String, Table> tables, TestDatabase database, Penstock db) {}

  /**
   * How a run went wrong.
   *
   * @param kind what stays the same while the plan shrinks
   * @param detail what was seen
   */
  record Difference(String kind, String detail) {}

  Subject(TestEngine engine) {
    this.engine = engine;
  }

  /** Runs a plan with the optimiser and without, and returns the first difference. */
  Optional<Difference> compare(Trial trial, Trial.Answer answer) {
    Penstock db = load(trial.tables());
    String plan = TrialText.plan(trial);
    return compare(db, plan, answer, "optimised")
        .or(() -> compare(db.withoutOptimiser(), plan, answer, "unoptimised"));
  }

  /** Returns the names of the rules that change a plan. */
  Set<String> rules(Trial trial) {
    return load(trial.tables())
        .prepare(Flow.parse(TrialText.plan(trial)))
        .explain()
        .rules()
        .keySet();
  }

  /** Returns the SQL of a plan, or why there is none. */
  String sql(Trial trial, boolean optimised) {
    Penstock db = load(trial.tables());
    try {
      return (optimised ? db : db.withoutOptimiser())
          .prepare(Flow.parse(TrialText.plan(trial)))
          .sql();
    } catch (RuntimeException | AssertionError e) {
      return Stream.of(e.getStackTrace()).limit(8).map(String::valueOf).collect(joining("\n"));
    }
  }

  private static Optional<Difference> compare(
      Penstock db, String plan, Trial.Answer answer, String variant) {
    Optional<Relation> wanted = answer.rows();
    try {
      Query<Row> query = db.prepare(Flow.parse(plan)).timeout(Duration.ofSeconds(20));
      List<List<@Nullable Object>> rows = query.list().stream().map(Row::values).toList();
      List<String> columns = query.columns().stream().map(Subject::describe).toList();
      return wanted.isEmpty()
          ? Optional.of(new Difference("no failure", variant + ": gave rows, but must fail"))
          : Rows.difference(wanted.get(), columns, rows)
              .map(detail -> new Difference("rows", variant + ": " + detail));
    } catch (RuntimeException | AssertionError e) {
      String message = String.valueOf(e.getMessage());
      boolean dataFailed =
          e instanceof dev.penstock.error.DataException
              || (e instanceof dev.penstock.error.DatabaseException
                  && message.matches("(?si).*(overflow|out of range|cannot convert).*"));
      if (wanted.isEmpty() && dataFailed) {
        return Optional.empty();
      }
      String gist = message.replaceAll("(?s)^.*step \\d+ \\(\\w+\\): |\"[^\"]*\"|[^A-Za-z ]", "");
      return Optional.of(
          new Difference(
              e.getClass().getSimpleName() + " " + gist.substring(0, Math.min(gist.length(), 30)),
              variant + ": " + e));
    }
  }

  private static String describe(Column column) {
    return column.name() + " " + column.type().kind().name().toLowerCase(Locale.ROOT);
  }

  private Penstock load(Map<String, Table> tables) {
    if (loaded == null || !loaded.tables.equals(tables)) {
      close();
      TestDatabase database = engine.create();
      loaded =
          new Loaded(
              tables, database, Penstock.open(database.url()).withRowCounts(Trial.ROW_COUNTS));
      database.execute(TrialText.setup(tables));
    }
    return loaded.db;
  }

  @Override
  public void close() {
    if (loaded != null) {
      loaded.db.close();
      loaded.database.close();
      loaded = null;
    }
  }
}
