package dev.penstock.bench.speed;

import static java.util.Objects.requireNonNull;

import dev.penstock.Flow;
import dev.penstock.Penstock;
import dev.penstock.Query;
import dev.penstock.Row;
import dev.penstock.testdata.TestDatabase;
import dev.penstock.testdata.TestEngine;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Plans as people build them without thinking of cost, with the optimiser and without. */
public final class Careless {
  static final int SALES = 500_000;

  private Careless() {}

  /** Takes {@code ENGINE [PLAN...]}. With {@code -Durl=...} it keeps its tables there. */
  public static void main(String[] arguments) throws Exception {
    TestEngine engine = TestEngine.valueOf(arguments[0].toUpperCase(Locale.ROOT));
    List<Race> races = run(engine, Stream.of(arguments).skip(1).toList());
    System.out.printf(Locale.ROOT, "geometric mean: %.2fx%n", Race.geometricMean(races));
  }

  /** Races some plans, or with none given all. */
  static List<Race> run(TestEngine engine, List<String> only) throws Exception {
    var races = new ArrayList<Race>();
    try (TestDatabase database = Dataset.database(engine, System.getProperty("url"));
        Penstock db = Penstock.open(database.url())) {
      Shop.of(SALES, true).load(database, db);
      for (String name : only.isEmpty() ? names() : only) {
        Query<Row> optimised = db.prepare(plan(name));
        Query<Row> asWritten = db.withoutOptimiser().prepare(plan(name));
        races.add(
            Race.of(
                name,
                () -> Answers.of(optimised.list()),
                () -> Optional.of(Answers.of(asWritten.list()))));
      }
    }
    return races;
  }

  static Flow plan(String name) {
    return Flow.resource(Careless.class, "careless/" + name + ".yaml");
  }

  static List<String> names() throws IOException, URISyntaxException {
    Path folder = Path.of(requireNonNull(Careless.class.getResource("careless")).toURI());
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .map(file -> String.valueOf(file.getFileName()).replace(".yaml", ""))
          .sorted()
          .toList();
    }
  }
}
