package dev.penstock.bench.suggest;

import dev.penstock.Flow;
import dev.penstock.Penstock;
import dev.penstock.Row;
import dev.penstock.bench.speed.TpchData;
import dev.penstock.plan.Key;
import dev.penstock.suggest.JoinBuilder;
import dev.penstock.suggest.JoinSuggestion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Counts the foreign keys that come first with no constraint to go by, and the suggestions for
 * tables that have none between them. The argument is a folder of CSV files with a {@code
 * _foreign_keys.csv} of {@code table,column,ref_table,ref_column}. With none it generates TPC-H's
 * tables.
 */
public final class HiddenKeys {
  private HiddenKeys() {}

  /** Tries every pair of tables. */
  public static void main(String[] args) throws IOException {
    Path folder = args.length > 0 ? Path.of(args[0]) : tpch();
    List<String> tables;
    try (Stream<Path> files = Files.list(folder)) {
      tables =
          files
              .map(file -> file.getFileName().toString().replace(".csv", ""))
              .filter(name -> !name.startsWith("_"))
              .sorted()
              .toList();
    }
    try (Penstock db = Penstock.open()) {
      Map<List<String>, Key> declared = new HashMap<>();
      for (Row row : db.prepare(Flow.csv(folder.resolve("_foreign_keys.csv").toString())).list()) {
        List<String> cells = row.values().stream().map(String::valueOf).toList();
        declared.put(List.of(cells.get(0), cells.get(2)), new Key(cells.get(1), cells.get(3)));
        declared.putIfAbsent(
            List.of(cells.get(2), cells.get(0)), new Key(cells.get(3), cells.get(1)));
      }
      Map<String, Integer> tally = new TreeMap<>();
      for (String left : tables) {
        for (String right : tables) {
          Key key = declared.get(List.of(left, right));
          if (key != null || left.compareTo(right) < 0) {
            String verdict = verdict(db, folder, left, right, key);
            tally.merge(verdict, 1, Integer::sum);
          }
        }
      }
      tally.forEach((verdict, count) -> System.out.println(verdict + ": " + count));
    }
  }

  private static Path tpch() throws IOException {
    Path folder = TpchData.files();
    Files.writeString(
        folder.resolve("_foreign_keys.csv"),
        """
        table,column,ref_table,ref_column
        nation,n_regionkey,region,r_regionkey
        supplier,s_nationkey,nation,n_nationkey
        customer,c_nationkey,nation,n_nationkey
        partsupp,ps_partkey,part,p_partkey
        partsupp,ps_suppkey,supplier,s_suppkey
        orders,o_custkey,customer,c_custkey
        lineitem,l_orderkey,orders,o_orderkey
        lineitem,l_partkey,part,p_partkey
        lineitem,l_suppkey,supplier,s_suppkey
        """);
    return folder;
  }

  private static String verdict(
      Penstock db, Path folder, String left, String right, @Nullable Key declared) {
    List<JoinSuggestion> found =
        JoinBuilder.of(
                db,
                Flow.csv(folder.resolve(left + ".csv").toString()),
                Flow.csv(folder.resolve(right + ".csv").toString()))
            .suggestions();
    if (!found.isEmpty()) {
      System.out.println(
          left + " to " + right + ": " + found.stream().map(JoinSuggestion::keys).toList());
    }
    if (declared == null) {
      return found.isEmpty()
          ? "no declared key, nothing suggested"
          : "no declared key, something suggested";
    }
    return !found.isEmpty() && found.get(0).keys().equals(List.of(declared))
        ? "declared key first"
        : "declared key missed";
  }
}
