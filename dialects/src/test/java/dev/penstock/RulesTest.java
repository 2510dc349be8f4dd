package dev.penstock;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.testdata.TestEngine;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each rule fires where it should, and stays quiet where it would change the rows or bloat the SQL.
 */
class RulesTest {
  private static final String RULES =
      """
      FoldConstants          | {filter: amount > 2 * 3}                                        | {filter: amount > 9223372036854775807 + 1}
      MergeFilters           | {filter: id > 1}, {filter: id < 4}                              | {filter: id > 1}, {limit: 2}, {filter: id < 4}
      FilterThroughProject   | {derive: {n: id + 1}}, {filter: n > 2}                          | {derive: {n: cast(status as integer)}}, {filter: n > 2}
      FilterThroughProject   | {rename: {id: n}}, {filter: n > 2}                              | {derive: {n: count(*) over ()}}, {filter: id > 2}
      SplitFilter            | {deduplicate: {by: [status]}}, {filter: status is null}         | {deduplicate: {by: [status]}}, {filter: id > 1}
      FilterThroughFlow      | {join: {with: named, keys: [customer_id]}}, {filter: name > 'B'} | {join: {with: named, keys: [customer_id]}}, {join: {with: named, keys: [customer_id], prefix: b_}}, {filter: name > 'B'}
      FilterIntoJoin         | {join: {with: customers, keys: [customer_id]}}, {filter: id > 1} | {join: {with: customers, how: left, keys: [customer_id]}}, {filter: name is null}
      ConditionIntoSide      | {join: {with: customers, how: left, keys: [customer_id], condition: name > 'B'}} | {join: {with: customers, how: left, keys: [customer_id], condition: id > 1}}
      ConditionIntoSide      | {join: {with: customers, how: semi, keys: [customer_id], condition: name > 'B'}} | {join: {with: customers, keys: [customer_id], condition: cast(name as integer) > 1}}
      FilterThroughAggregate | {aggregate: {by: [status], compute: {n: count(*)}}}, {filter: status is null} | {aggregate: {by: [status], compute: {n: count(*)}}}, {filter: n > 1}
      FilterThroughSetStep   | {union: {with: orders}}, {filter: id > 1}                       | {union: {with: orders}}, {limit: 1}, {filter: id > 1}
      MergeUnions            | {union: {with: orders}}, {union: {with: orders}}                | {union: {with: orders}}, {except: {with: orders}}
      MergeProjections       | {derive: {n: id + 1}}, {derive: {n: n * 2}}                     | {derive: {n: id+id+id+id+id+id}}, {derive: {n: n * n}}
      PruneColumns           | {select: [id]}                                                  | {distinct: true}
      FullJoinAsUnion        | {join: {with: customers, how: full, keys: [customer_id]}}       | {join: {with: customers, how: right, keys: [customer_id]}}
      """;

  static List<String> rules() {
    return RULES.lines().toList();
  }

  @ParameterizedTest
  @MethodSource("rules")
  void firesAndStaysQuiet(String line) {
    String[] parts = line.split(" +\\| ");
    try (var shop = new Shop(TestEngine.H2)) {
      assertThat(shop.db.prepare(flow(parts[1])).explain().rules()).containsKey(parts[0]);
      assertThat(shop.db.prepare(flow(parts[2])).explain().rules()).doesNotContainKey(parts[0]);
      assertThat(Results.lines(shop.db.prepare(flow(parts[1]))))
          .isNotEmpty()
          .containsExactlyInAnyOrderElementsOf(
              Results.lines(shop.db.withoutOptimiser().prepare(flow(parts[1]))));
    }
  }

  @Test
  void stagesOnH2OnlyASideThatWouldBeScannedForEachRow() {
    try (var shop = new Shop(TestEngine.H2)) {
      assertThat(
              shop.db
                  .prepare(flow("{join: {with: customers, keys: {status: name}, prefix: c_}}"))
                  .sql())
          .contains("create local temporary table");
      for (String steps :
          List.of(
              "{join: {with: customers, keys: [customer_id]}}",
              "{join: {with: customers, keys: {id: customer_id}, prefix: c_}}",
              "{filter: id = 1}, {join: {with: customers, keys: {status: name}, prefix: c_}}")) {
        assertThat(shop.db.prepare(flow(steps)).sql()).startsWith("select");
      }
    }
  }

  private static Flow flow(String steps) {
    return Flow.parse(
        "flows: {named: [{from: customers}, {filter: customer_id > 0}]}\nsteps: [{from: orders}, "
            + steps
            + "]");
  }
}
