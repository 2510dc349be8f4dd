package dev.penstock.cli.report;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.penstock.cli.output.Printable;
import dev.penstock.suggest.JoinSuggestion;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Writes join suggestions for people and for programs. */
public final class Suggestions {
  private Suggestions() {}

  /** Returns a numbered paragraph for each. */
  public static String text(List<JoinSuggestion> suggestions) {
    var lines = new ArrayList<String>();
    for (int i = 0; i < suggestions.size(); i++) {
      JoinSuggestion each = suggestions.get(i);
      String sign = each.maxDistance().isPresent() ? " ~ " : " = ";
      lines.add(
          (i + 1)
              + ". "
              + each.keys().stream()
                  .map(key -> key.left() + sign + key.right())
                  .collect(joining(" and ")));
      each.leftDerived()
          .forEach(key -> lines.add("   left " + key.name() + ": " + key.expression()));
      each.rightDerived()
          .forEach(key -> lines.add("   right " + key.name() + ": " + key.expression()));
      each.maxDistance().ifPresent(limit -> lines.add("   fuzzy: cosine distance up to " + limit));
      lines.add(
          String.format(
              Locale.ROOT,
              "   matches %s of left and %s of right, %s, %s%,d rows",
              percent(each.leftMatched()),
              percent(each.rightMatched()),
              each.cardinality().toString().replace('_', ' '),
              each.estimated() ? "about " : "",
              each.expectedRows()));
      lines.add("   " + String.join(", ", each.evidence()));
    }
    return lines.stream().map(line -> Printable.line(line) + "\n").collect(joining());
  }

  /** Only all rows are 100%, and only none are 0%. */
  private static String percent(double share) {
    long rounded = Math.round(share * 100);
    return (rounded == 100 && share < 1
            ? ">99"
            : rounded == 0 && share > 0 ? "<1" : Long.toString(rounded))
        + "%";
  }

  /** Returns an array with an object for each. */
  public static String json(List<JoinSuggestion> suggestions) throws IOException {
    var mapper = new JsonMapper();
    var array = mapper.createArrayNode();
    for (JoinSuggestion each : suggestions) {
      var object = array.addObject();
      var keys = object.putObject("keys");
      each.keys().forEach(key -> keys.put(key.left(), key.right()));
      object
          .put("left_matched", each.leftMatched())
          .put("right_matched", each.rightMatched())
          .put("cardinality", each.cardinality().toString())
          .put("expected_rows", each.expectedRows())
          .put("estimated", each.estimated());
      each.leftDerived()
          .forEach(
              key -> object.withObjectProperty("left_derive").put(key.name(), key.expression()));
      each.rightDerived()
          .forEach(
              key -> object.withObjectProperty("right_derive").put(key.name(), key.expression()));
      each.maxDistance()
          .ifPresent(
              limit ->
                  object.putObject("fuzzy").put("metric", "cosine").put("max_distance", limit));
      each.evidence().forEach(object.putArray("evidence")::add);
    }
    return mapper.writerWithDefaultPrettyPrinter().writeValueAsString(array) + "\n";
  }
}
