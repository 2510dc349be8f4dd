package dev.penstock.bench.random.generate;

import static java.util.Objects.requireNonNull;

import dev.penstock.bench.random.step.Table;
import dev.penstock.bench.random.value.Approximate;
import dev.penstock.bench.random.value.Conversions;
import dev.penstock.bench.random.value.Kind;
import dev.penstock.bench.random.value.Type;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The values that engines like to disagree on. They are few, so that keys meet and rows repeat. */
final class Data {
  private static final List<List<String>> TEXTS =
      List.of(
          List.of("a", "A", "a ", " a", "b", "B", "", " ", "ab", "á", "é", "É", "e", "e\u0301"),
          List.of("🐢", "🐇", "a🐢b", "Ｚ", "ж", "Жук", "東京", "ß", "ss", "I", "i", "ΟΣ", "z", "Z"),
          List.of(
              "it's", "a\\b", "50%", "a_b", "a-b-c", "a b", "\"", "a\nb", "a\t", "?", "null", "a",
              "{0}"),
          List.of(
              "1",
              "0",
              "-7",
              " 12 ",
              "+3",
              "007",
              "1.5",
              "2.345",
              "1e2",
              "1x",
              "",
              "9223372036854775808",
              "true",
              "No"),
          List.of(
              "2024-02-29",
              "2023-02-29",
              "2024-03-31 02:30",
              "2024-03-31T01:30:45.25",
              "2024-10-27 01:30:00+02:00",
              "14:05:09",
              "29/2/2024",
              "31/4/2024",
              "5 May 2024",
              "1/12/2015 12:05 AM",
              "1/12/2015 8:05 PM"));
  private static final Map<Kind, String> PLAIN =
      Map.of(
          Kind.BOOLEAN, "true|false",
          Kind.INTEGER, "0|1|1|2|2|3|4|5|7|-1|-2|-7|10|15|100",
          Kind.DECIMAL, "0|1|1.5|2|2.5|-2.5|0.1|0.2|0.3|1.005|-0.05|19.99|99.95|7|-1",
          Kind.DOUBLE, "0|1|2|0.5|2.5|-2.5|0.1|-0.75|3|1.25|100|7.7|-1",
          Kind.TIME, "00:00:00|12:00:00|14:05:09|23:59:59|09:30:00",
          Kind.DATE,
              "2024-02-29|2024-02-28|2024-03-01|2024-03-31|2023-12-31|2024-01-01|2021-01-03|2000-02-29|1969-12-31",
          Kind.TIMESTAMP,
              "2024-02-29 00:00|2024-02-29 12:00|2024-02-28 23:59:59.5|2024-03-01"
                  + " 00:00:00.25|2024-03-31 02:30|2024-10-27 02:30|2023-12-31 23:59:59|1969-12-31"
                  + " 23:59:59.5|2024-03-10 02:30",
          Kind.TIMESTAMPTZ,
              "2024-02-29 00:00Z|2024-02-29 23:30Z|2024-03-31 00:59:59.5Z|2024-03-31 01:00Z"
                  + "|2024-10-27 00:30Z|2024-10-27 01:30Z|2023-12-31 23:00Z");
  private static final Map<Kind, String> EXTREME =
      Map.of(
          Kind.INTEGER,
              "2147483647|-2147483648|2000000000|65536|9007199254740993|-9007199254740992"
                  + "|9223372036854775807|-9223372036854775808",
          Kind.DECIMAL, "99999.99|-99999.99|0.001|12345.678",
          Kind.DOUBLE, "1e15|-1e20|1e-7|9007199254740992|1e9|1000000000.5|1e-20",
          Kind.DATE, "0001-01-01|9999-12-31|1582-10-10|1900-02-28|2100-03-01",
          Kind.TIMESTAMP,
              "0001-01-01 00:00|9999-12-31 23:59:59|1582-10-10 12:00|2038-01-19 03:14:08");
  private static final List<Table.Field> FIELDS =
      List.of(
          field("k", Kind.INTEGER, 0, "integer"),
          field("k", Kind.INTEGER, 0, "smallint"),
          field("n", Kind.INTEGER, 0, "bigint"),
          field("n", Kind.INTEGER, 0, "integer"),
          field("p", Kind.DECIMAL, 2, "decimal(8,2)"),
          field("p", Kind.DECIMAL, 3, "decimal(10,3)"),
          field("x", Kind.DOUBLE, 0, "double precision"),
          field("s", Kind.TEXT, 0, "varchar(30)"),
          field("s", Kind.TEXT, 0, "varchar(40)"),
          field("u", Kind.TEXT, 0, "varchar(30)"),
          field("u", Kind.TEXT, 0, "char(30)"),
          field("b", Kind.BOOLEAN, 0, "boolean"),
          field("c", Kind.TIME, 0, "time"),
          field("d", Kind.DATE, 0, "date"),
          field("t", Kind.TIMESTAMP, 0, "timestamp"),
          field("z", Kind.TIMESTAMPTZ, 0, "timestamp with time zone"));

  private final Dice dice;

  Data(Dice dice) {
    this.dice = dice;
  }

  private static Table.Field field(String name, Kind kind, int scale, String sql) {
    return new Table.Field(name, new Type(kind, scale, 0), sql, Optional.empty());
  }

  /** Returns an empty table, one of a single row, and some of several. */
  Map<String, Table> tables() {
    var tables = new LinkedHashMap<String, Table>();
    for (int rows : new int[] {0, 1, 3, 5, 6, 7, 8, 10}) {
      tables.put("t" + tables.size(), table(rows));
    }
    return tables;
  }

  /** Returns rows of the kinds that a plan file can write in place. */
  List<Map<String, Object>> rows() {
    List<Map<String, Object>> rows = table(dice.between(1, 5)).rows();
    rows.forEach(row -> row.values().removeIf(value -> value instanceof Temporal));
    return rows;
  }

  /** Returns a value that is not NULL, with a decimal in its shortest form. */
  Object value(Kind kind, boolean extreme) {
    if (kind == Kind.TEXT) {
      return dice.pick(dice.percent(40) ? TEXTS.get(0) : dice.pick(TEXTS));
    }
    String choices = extreme && EXTREME.containsKey(kind) ? EXTREME.get(kind) : PLAIN.get(kind);
    String text = dice.pick(List.of(requireNonNull(choices).split("\\|", -1)));
    int places = text.contains(".") ? text.length() - text.indexOf('.') - 1 : 1;
    Object value = Conversions.to(text, new Type(kind, places, 0), ZoneOffset.UTC);
    return value instanceof Approximate near ? near.value() : value;
  }

  private Table table(int size) {
    var fields = new LinkedHashMap<String, Table.Field>();
    dice.some(4, 8, FIELDS).forEach(field -> fields.putIfAbsent(field.name(), field));
    List<Map<String, Object>> rows =
        Stream.<Map<String, Object>>generate(LinkedHashMap::new).limit(size).toList();
    var declared = new ArrayList<Table.Field>();
    for (Table.Field field : fields.values()) {
      boolean required = dice.percent(25);
      Supplier<Object> values = column(field);
      rows.stream()
          .filter(row -> required || dice.percent(78))
          .forEach(row -> row.put(field.name(), values.get()));
      declared.add(constrained(field, required ? "not null" : ""));
    }
    if (dice.percent(60)) {
      String constraint =
          dice.pick(List.of("primary key", "primary key", "unique", "not null unique"));
      List<Integer> ids = dice.some(size, size, IntStream.range(0, size + 3).boxed().toList());
      for (int i = constraint.equals("unique") ? 2 : 0; i < size; i++) {
        rows.get(i).put("id", (long) ids.get(i));
      }
      declared.add(0, constrained(field("id", Kind.INTEGER, 0, "integer"), constraint));
    } else if (size > 2) {
      rows.get(size - 1).clear();
      rows.get(size - 1).putAll(rows.get(0));
    }
    return new Table(declared, rows);
  }

  private static Table.Field constrained(Table.Field field, String constraint) {
    return new Table.Field(
        field.name(),
        field.type(),
        field.sql(),
        Optional.of(constraint).filter(text -> !text.isEmpty()));
  }

  private Supplier<Object> column(Table.Field field) {
    Kind kind = field.type().kind();
    if (kind == Kind.TEXT) {
      List<String> texts = dice.pick(TEXTS);
      return () -> {
        String text = dice.pick(dice.percent(70) ? texts : TEXTS.get(0));
        return field.sql().startsWith("char") ? text.replaceAll(" +\\z", "") : text;
      };
    }
    int extremes = dice.percent(30) && !field.sql().equals("smallint") ? 35 : 0;
    return () -> {
      Object value = value(kind, dice.percent(extremes));
      if (value instanceof Long number && field.sql().equals("integer")) {
        return Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, number));
      }
      return value instanceof BigDecimal
          ? Conversions.to(value, field.type(), ZoneOffset.UTC)
          : value;
    };
  }
}
