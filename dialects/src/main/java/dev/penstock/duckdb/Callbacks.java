package dev.penstock.duckdb;

import dev.penstock.embedded.JavaFunction;
import dev.penstock.type.Type;
import dev.penstock.type.Values;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBReadableVector;
import org.duckdb.DuckDBScalarFunctionBuilder;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/**
 * Registers the Java functions with an open database. They last until it closes, and are never
 * stored in its file.
 */
final class Callbacks {
  /** Marks where a function's own message starts in the driver's. */
  static final String FAILED = "Penstock's function failed: ";

  private Callbacks() {}

  /**
   * Registers them unless the connection sees them. A transaction sees only those that are older
   * than it, and its own until it is rolled back.
   */
  static synchronized void register(Connection connection) throws SQLException {
    try {
      connection.prepareStatement("select " + JavaFunction.DOUBLE_TEXT.sqlName() + "(0)").close();
    } catch (SQLException missing) {
      for (JavaFunction function : JavaFunction.values()) {
        register(connection.unwrap(DuckDBConnection.class), function);
      }
    }
  }

  private static void register(Connection connection, JavaFunction function) throws SQLException {
    try (DuckDBScalarFunctionBuilder builder = DuckDBFunctions.scalarFunction()) {
      builder
          .withName(function.sqlName())
          .withParameters(
              function.parameters().stream()
                  .map(Callbacks::carrier)
                  .toArray(DuckDBColumnType[]::new))
          .withReturnType(carrier(function.result()))
          .withVectorizedFunction((input, output) -> apply(function, input, output))
          .register(connection);
    }
  }

  /**
   * A decimal travels as text, since a function's types are fixed and a decimal's size is part of
   * its type.
   */
  private static DuckDBColumnType carrier(Type.Kind kind) {
    return switch (kind) {
      case BOOLEAN -> DuckDBColumnType.BOOLEAN;
      case INTEGER -> DuckDBColumnType.BIGINT;
      case DOUBLE -> DuckDBColumnType.DOUBLE;
      default -> DuckDBColumnType.VARCHAR;
    };
  }

  private static void apply(
      JavaFunction function, DuckDBDataChunkReader input, DuckDBWritableVector output) {
    List<Type.Kind> kinds = function.parameters();
    List<DuckDBReadableVector> vectors =
        IntStream.range(0, kinds.size()).mapToObj(input::vector).toList();
    var arguments = new ArrayList<Object>();
    for (long row = 0; row < input.rowCount(); row++) {
      arguments.clear();
      for (int i = 0; i < kinds.size() && !vectors.get(i).isNull(row); i++) {
        arguments.add(read(vectors.get(i), row, kinds.get(i)));
      }
      try {
        write(output, row, arguments.size() == kinds.size() ? function.apply(arguments) : null);
      } catch (RuntimeException e) {
        throw new IllegalStateException(FAILED + e.getMessage(), e);
      }
    }
  }

  private static Object read(DuckDBReadableVector vector, long row, Type.Kind kind) {
    return switch (kind) {
      case INTEGER -> (Object) vector.getLong(row);
      case DOUBLE -> (Object) vector.getDouble(row);
      case DECIMAL -> new BigDecimal(vector.getString(row));
      default -> vector.getString(row);
    };
  }

  private static void write(DuckDBWritableVector output, long row, @Nullable Object value) {
    if (value == null) {
      output.setNull(row);
    } else if (value instanceof Boolean truth) {
      output.setBoolean(row, truth);
    } else if (value instanceof Long integer) {
      output.setLong(row, integer);
    } else if (value instanceof Double number) {
      output.setDouble(row, number);
    } else {
      output.setString(row, Values.format(value));
    }
  }
}
