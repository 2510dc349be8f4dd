package dev.penstock.bench.speed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.Flow;
import dev.penstock.Penstock;
import dev.penstock.testdata.TestDatabase;
import dev.penstock.testdata.TestEngine;
import java.io.IOException;
import java.net.URISyntaxException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The plans that are timed give the right rows on every engine, with the rules for large tables.
 */
class BenchmarkPlansTest {
  static List<TestEngine> engines() {
    return TestEngine.available();
  }

  @ParameterizedTest
  @MethodSource("engines")
  void tpchGivesThePublishedAnswers(TestEngine engine) throws IOException {
    try (TestDatabase database = engine.create();
        Penstock db = Penstock.open(database.url())) {
      TpchData.at(TpchData.ANSWERED).load(database, db);
      for (int query = 1; query <= TpchData.QUERIES; query++) {
        Answers.requireSame(
            "Q" + query,
            TpchData.answer(query),
            Answers.of(db.prepare(TpchData.plan(query)).list()));
      }
    }
  }

  @Test
  void carelessPlansKeepTheirRows() throws IOException, URISyntaxException {
    assertThat(Careless.names()).hasSize(20);
    try (TestDatabase database = TestEngine.H2.create();
        Penstock db = Penstock.open(database.url())) {
      Shop.of(60_000, true).load(database, db);
      for (String name : Careless.names()) {
        Flow plan = Careless.plan(name);
        assertThat(Answers.sorted(Answers.of(db.prepare(plan).list())))
            .as(name)
            .isNotEmpty()
            .isEqualTo(Answers.sorted(Answers.of(db.withoutOptimiser().prepare(plan).list())));
      }
    }
  }

  @Test
  void anAnswerThatIsOffByACentIsRefused() {
    Answers.requireSame("rounded", List.of(List.of("25.58")), List.of(List.of("25.575155")));
    assertThatThrownBy(
            () ->
                Answers.requireSame(
                    "sum", List.of(List.of("380456")), List.of(List.of("380456.01"))))
        .hasMessageContaining("380456.01");
  }
}
