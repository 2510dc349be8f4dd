package dev.penstock.matching;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.penstock.Flow;
import dev.penstock.Penstock;
import dev.penstock.error.DataException;
import dev.penstock.testdata.TestDatabase;
import dev.penstock.testdata.TestEngine;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What a geo join checks, and when it need not. */
class GeoJoinTest {
  private static final Flow NEAREST =
      Flow.rows(List.of(Map.of("y", 1.0, "x", 2.0)))
          .geoJoin(Flow.from("places"), join -> join.left("y", "x").right("lat", "lon"));

  static List<TestEngine> engines() {
    return TestEngine.available();
  }

  @ParameterizedTest
  @MethodSource("engines")
  void dropsTheCheckOnlyWhenConstraintsProveTheRange(TestEngine engine) {
    assumeTrue(
        engine == TestEngine.H2 || engine == TestEngine.POSTGRES, "its constraints are read");
    Map<String, Boolean> proofs =
        Map.of(
            "lat between -90 and 90 and lon between -180 and 180", true,
            "abs(lat) <= 90.0 and lon >= -180 and lon < 1e2", true,
            "lat between -90 and 90", false,
            "lat between -90 and 91 and lon between -180 and 180", false,
            "lat between -90 and 90 and lon between 0 and 360", false,
            "lat between -90 and 90 and lon between -180 and 180 or id = 1", false,
            "not (lat between -90 and 90 and lon between -180 and 180)", false,
            "cast(lat as integer) between -90 and 90 and lon between -180 and 180", false,
            "abs(lat) >= -90 and lat <= 90 and lon between -180 and 180", false,
            "lat / 2 between -90 and 90 and lon between -180 and 180", false);
    try (TestDatabase database = engine.create();
        Penstock db = Penstock.open(database.url())) {
      proofs.forEach(
          (check, proves) -> {
            database.execute(
                "drop table if exists places;\n"
                    + "create table places (id integer, lat double precision, lon numeric(9, 6),"
                    + " check ("
                    + check
                    + "));");
            assertThat(db.prepare(NEAREST).sql().contains("the right coordinates are in range"))
                .as(check)
                .isEqualTo(!proves);
          });
    }
  }

  @ParameterizedTest
  @MethodSource("engines")
  void namesALongitudeOutOfRangeThoughItsLatitudeIsNull(TestEngine engine) {
    try (TestDatabase database = engine.create();
        Penstock db = Penstock.open(database.url())) {
      database.execute(
          """
          create table places (lat double precision, lon double precision);
          create index by_lat on places (lat);
          create index by_lon on places (lon);
          insert into places values (1, 2), (null, -180.5);
          """);
      assertThatThrownBy(() -> db.prepare(NEAREST).list())
          .isInstanceOf(DataException.class)
          .hasMessageContainingAll(
              "geo_join", "\"lon\" holds -180.5", "a longitude is from -180 to 180");
    }
  }

  @ParameterizedTest
  @MethodSource("engines")
  void searchesAnIndexOfDecimals(TestEngine engine) {
    try (TestDatabase database = engine.create();
        Penstock db = Penstock.open(database.url())) {
      database.execute(
          """
          create table places (id integer, lat numeric(8, 6), lon numeric(9, 6));
          create index by_place on places (lat, lon);
          insert into places values (1, 1.003, 2.003), (2, 1.0041, 2), (3, 50, 50);
          """);
      assertThat(db.prepare(NEAREST.select("id"), Long.class).list()).containsExactly(2L);
    }
  }
}
