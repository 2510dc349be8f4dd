package dev.penstock.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.penstock.Flow;
import dev.penstock.testdata.TestEngine;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What only shows in a process of its own: signals and pipes. */
@Timeout(120)
class ProcessTest {
  @TempDir Path folder;

  @Test
  void aClosedPipeEndsTheRunQuietly() throws Exception {
    Process process = start("select x from system_range(1, 1000000)", "--format", "csv");
    try (BufferedReader rows = process.inputReader()) {
      assertThat(rows.readLine()).isEqualToIgnoringCase("x");
    }
    assertThat(process.getErrorStream().readAllBytes()).asString().isEmpty();
    assertThat(process.waitFor()).isZero();
  }

  @Test
  void aSignalStopsTheServerAndLeavesNoFile() throws Exception {
    assumeTrue(TestEngine.available().contains(TestEngine.POSTGRES));
    String url = System.getenv("PENSTOCK_TEST_POSTGRES");
    String marker = "m" + System.nanoTime();
    String query = "select 1 as " + marker + " from pg_sleep(300)";
    Process process = start(query, "--url", url, "--output", folder + "/out.csv");
    try (Connection connection = DriverManager.getConnection(url)) {
      while (!isSleeping(connection, marker)) {
        assertThat(process.isAlive()).isTrue();
        Thread.sleep(50);
      }
      // The JVM treats this as it does Ctrl-C, which a shell ignores for background jobs.
      process.toHandle().destroy();
      assertThat(process.waitFor()).isEqualTo(143);
      assertThat(isSleeping(connection, marker)).isFalse();
    }
    assertThat(folder.toFile().list()).containsExactly("plan.yaml");
  }

  private Process start(String sql, String... options) throws IOException {
    Path plan = Files.writeString(folder.resolve("plan.yaml"), Flow.sql(sql).toYaml());
    List<String> command = new ArrayList<>();
    command.add(System.getProperty("java.home") + "/bin/java");
    command.addAll(
        List.of("-XX:TieredStopAtLevel=1", "-cp", System.getProperty("java.class.path")));
    command.addAll(List.of(Main.class.getName(), "run", plan.toString()));
    command.addAll(List.of(options));
    var builder = new ProcessBuilder(command);
    builder.environment().remove("PENSTOCK_URL");
    return builder.start();
  }

  private static boolean isSleeping(Connection connection, String marker) throws SQLException {
    String sql = "select 1 from pg_stat_activity where wait_event = 'PgSleep' and query like ?";
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      statement.setString(1, "%" + marker + "%");
      return statement.executeQuery().next();
    }
  }
}
