package dev.penstock.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SuggestJoinCommandTest {
  @TempDir Path folder;
  private String orders = "";
  private String customers = "";

  @BeforeEach
  void writeFiles() throws IOException {
    orders = write("orders.csv", "id,customer_id\n1,2\n2,2\n3,3\n4,9\n");
    customers =
        write("customers.json", "[{\"id\": 2, \"name\": \"Ann\"}, {\"id\": 3, \"name\": \"Bo\"}]");
  }

  @Test
  void describesEachSuggestion() {
    assertThat(Outcome.of("suggest-join", orders, customers).ok())
        .isEqualTo(
            """
            1. customer_id = id
               matches 75% of left and 100% of right, many to one, 3 rows
               names agree
            """);
  }

  @Test
  void givesJson() throws IOException {
    JsonNode best =
        new JsonMapper()
            .readTree(Outcome.of("suggest-join", orders, customers, "--format", "json").ok())
            .get(0);

    assertThat(best.get("keys").toString()).isEqualTo("{\"customer_id\":\"id\"}");
    assertThat(best.get("left_matched").asDouble()).isEqualTo(0.75);
    assertThat(best.get("cardinality").asText()).isEqualTo("many_to_one");
  }

  @Test
  void givesAPlanThatRunsFromAnotherFolder() throws IOException {
    String relative = Path.of("").toAbsolutePath().relativize(Path.of(orders)).toString();
    Files.createDirectory(folder.resolve("elsewhere"));
    String plan =
        write(
            "elsewhere/join.yaml",
            Outcome.of("suggest-join", relative, customers, "--format", "plan").ok());

    assertThat(Outcome.of("run", plan, "--format", "csv").ok().lines())
        .containsExactlyInAnyOrder(
            "l_id,customer_id,r_id,name", "1,2,2,Ann", "2,2,2,Ann", "3,3,3,Bo");
  }

  @Test
  void saysWhenThereIsNothing() throws IOException {
    String colours = write("colours.csv", "colour\nred\ngreen\n");

    assertThat(Outcome.of("suggest-join", orders, colours).err()).contains("has enough evidence");
    assertThat(Outcome.of("suggest-join", orders, colours, "--format", "json").ok())
        .isEqualToIgnoringWhitespace("[]");
    assertThat(Outcome.of("suggest-join", orders, colours, "--format", "plan").status())
        .isEqualTo(1);
  }

  private String write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text).toString();
  }
}
