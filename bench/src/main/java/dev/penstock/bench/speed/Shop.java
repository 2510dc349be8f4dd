package dev.penstock.bench.speed;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A seeded chain of shops. Its tables have primary keys at most. */
final class Shop {
  private static final List<String> COUNTRIES =
      List.of("DE FR GB US IT ES PL NL SE NO DK FI IE PT AT BE CH CZ GR HU".split(" "));
  private static final List<String> CHANNELS = List.of("till", "web", "phone", "app");
  private static final int STORES = 200;

  private final int sales;
  private final boolean keyed;
  private final int customers;
  private final int products;

  private Shop(int sales, boolean keyed) {
    this.sales = sales;
    this.keyed = keyed;
    this.customers = sales / 20;
    this.products = sales / 200;
  }

  /** Returns the tables for so many sales, with their primary keys or with no index at all. */
  static Dataset of(int sales, boolean keyed) {
    return new Dataset("shop-" + sales, new Shop(sales, keyed).tables());
  }

  private List<Dataset.Generated> tables() {
    String ofSale =
        "customer_id integer, product_id integer, store_id integer, sold_on date, quantity integer,"
            + " amount decimal(10,2), channel varchar(10)";
    BiFunction<Integer, SplittableRandom, List<Object>> sale =
        (id, dice) ->
            List.of(
                dice.nextInt(customers),
                skewed(dice, products),
                skewed(dice, STORES),
                day(dice),
                1 + skewed(dice, 9),
                BigDecimal.valueOf(100 + skewed(dice, 99_900), 2),
                CHANNELS.get(skewed(dice, CHANNELS.size())));
    return List.of(
        table("sales", "sale_id", ofSale, sales, sale),
        table("refunds", "refund_id", ofSale, sales / 10, sale),
        table(
            "customers",
            "customer_id",
            "customer varchar(40), country varchar(2), since date",
            customers,
            (id, dice) ->
                List.of(name(id), COUNTRIES.get(skewed(dice, COUNTRIES.size())), day(dice))),
        table(
            "products",
            "product_id",
            "product varchar(40), category varchar(20), price decimal(10,2)",
            products,
            (id, dice) ->
                List.of(
                    name(-1 - id),
                    "category " + dice.nextInt(25),
                    BigDecimal.valueOf(dice.nextInt(99, 20_000), 2))),
        table(
            "reviews",
            "review_id",
            "product_id integer, stars integer",
            sales / 5,
            (id, dice) -> List.of(dice.nextInt(products), 1 + dice.nextInt(5))),
        table(
            "stores",
            "store_id",
            "city varchar(20), region_id integer, store_lat double precision, store_lon double precision",
            STORES,
            (id, dice) -> List.of("city " + id / 2, id % 12, degrees(dice, 40), degrees(dice, -5))),
        table(
            "regions",
            "region_id",
            "region varchar(20)",
            12,
            (id, dice) -> List.of("region " + id)),
        table(
            "leads",
            "lead_id",
            "typed varchar(40), met_on date, lat double precision, lon double precision",
            sales / 10,
            (id, dice) ->
                List.of(
                    mistyped(dice, name(dice.nextInt(2 * customers))),
                    day(dice),
                    degrees(dice, 40),
                    degrees(dice, -5))));
  }

  private Dataset.Generated table(
      String name,
      String key,
      String columns,
      int rows,
      BiFunction<Integer, SplittableRandom, List<Object>> row) {
    return new Dataset.Generated(
        name,
        Stream.of((key + " integer, " + columns).split(", "))
            .map(column -> column + " not null")
            .toList(),
        keyed ? List.of(key) : List.of(),
        () -> {
          var dice = new SplittableRandom(name.hashCode());
          return IntStream.range(0, rows)
              .mapToObj(
                  id ->
                      row.apply(id, dice).stream()
                          .map(String::valueOf)
                          .collect(joining(",", id + ",", "")));
        });
  }

  private static int skewed(SplittableRandom dice, int choices) {
    return (int) (choices * Math.pow(dice.nextDouble(), 2));
  }

  private static LocalDate day(SplittableRandom dice) {
    return LocalDate.of(2023, 1, 1).plusDays(dice.nextInt(731));
  }

  private static BigDecimal degrees(SplittableRandom dice, int from) {
    return BigDecimal.valueOf(from * 100_000L + dice.nextInt(2_000_000), 5);
  }

  private static String name(int number) {
    var dice = new SplittableRandom(number);
    var name = new StringBuilder();
    for (int syllable = 0; syllable < 6; syllable++) {
      name.append(syllable == 3 ? " " : "")
          .append("rnlstmdkbghv".charAt(dice.nextInt(12)))
          .append("aeiou".charAt(dice.nextInt(5)));
    }
    return name.toString();
  }

  private static String mistyped(SplittableRandom dice, String name) {
    return dice.nextBoolean()
        ? name
        : new StringBuilder(name).deleteCharAt(dice.nextInt(name.length())).toString();
  }
}
