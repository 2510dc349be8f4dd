package dev.penstock.bench.suggest;

import static java.util.stream.Collectors.joining;

import dev.penstock.Flow;
import dev.penstock.Penstock;
import dev.penstock.plan.JoinOutput;
import dev.penstock.suggest.JoinBuilder;
import dev.penstock.suggest.JoinSuggestion;
import dev.penstock.type.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Measures the precision and recall of the first suggestion's rows. The argument is a folder laid
 * out as the Auto-Join benchmark is: a folder per pair, with {@code source.csv}, {@code target.csv}
 * and {@code ground truth.csv}, whose columns are those of the other two side by side. With no
 * argument the pairs are generated.
 */
public final class WebTables {
  private WebTables() {}

  /** Prints each pair's figures and their means. A pair with no suggestion has recall 0. */
  public static void main(String[] args) throws IOException {
    var precision = new DoubleSummaryStatistics();
    var recall = new DoubleSummaryStatistics();
    try (Stream<Path> pairs = Files.list(args.length > 0 ? Path.of(args[0]) : SamplePairs.write());
        Penstock db = Penstock.open()) {
      for (Path pair : pairs.filter(Files::isDirectory).sorted().toList()) {
        long start = System.nanoTime();
        JoinBuilder builder = JoinBuilder.of(db, file(pair, "source"), file(pair, "target"));
        Optional<JoinSuggestion> best = builder.suggestions().stream().findFirst();
        double seconds = (System.nanoTime() - start) / 1e9;
        Set<List<String>> truth = texts(db, file(pair, "ground truth"));
        Set<List<String>> found =
            best.map(first -> texts(db, joined(builder, first))).orElse(Set.of());
        double right = (double) found.stream().filter(truth::contains).count();
        if (!found.isEmpty()) {
          precision.accept(right / found.size());
        }
        recall.accept(right / truth.size());
        System.out.printf(
            "%-26s precision %.2f recall %.2f %4.1f s  %s%n",
            pair.getFileName(),
            right / found.size(),
            right / truth.size(),
            seconds,
            best.map(WebTables::describe).orElse("nothing"));
      }
    }
    System.out.printf(
        "%d pairs, %d with a suggestion: precision %.3f, recall %.3f%n",
        recall.getCount(), precision.getCount(), precision.getAverage(), recall.getAverage());
  }

  /** Returns the join with each side's own columns, all of them, and no others. */
  private static Flow joined(JoinBuilder builder, JoinSuggestion suggestion) {
    Flow flow =
        builder
            .apply(suggestion)
            .columns(new JoinOutput(null, "left ", "right ", List.of(), List.of()))
            .flow();
    String[] derived =
        Stream.concat(
                suggestion.leftDerived().stream().map(key -> "left " + key.name()),
                suggestion.rightDerived().stream().map(key -> "right " + key.name()))
            .toArray(String[]::new);
    return derived.length == 0 ? flow : flow.drop(derived);
  }

  private static Flow file(Path pair, String name) {
    return Flow.csv(pair.resolve(name + ".csv").toString());
  }

  private static Set<List<String>> texts(Penstock db, Flow flow) {
    return db.prepare(flow).list().stream()
        .map(
            row ->
                row.values().stream()
                    .map(value -> value == null ? "" : Values.format(value).strip())
                    .toList())
        .collect(Collectors.toSet());
  }

  private static String describe(JoinSuggestion suggestion) {
    return suggestion.keys().stream()
            .map(key -> key.left() + " = " + key.right())
            .collect(joining(", "))
        + Stream.concat(suggestion.leftDerived().stream(), suggestion.rightDerived().stream())
            .map(key -> "; " + key.expression())
            .collect(joining())
        + (suggestion.maxDistance().isPresent()
            ? "; within " + suggestion.maxDistance().getAsDouble()
            : "");
  }
}
