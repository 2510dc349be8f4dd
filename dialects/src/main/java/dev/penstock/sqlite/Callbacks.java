package dev.penstock.sqlite;

import dev.penstock.embedded.JavaFunction;
import dev.penstock.type.Type;
import java.math.BigDecimal;
import java.math.MathContext;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import org.sqlite.Function;
import org.sqlite.SQLiteConnection;
import org.sqlite.core.Codes;

/** Registers the Java functions on a connection. Only this class needs the driver's own. */
final class Callbacks {
  /** Registering again fails while the connection has an open cursor. */
  private static final Set<SQLiteConnection> READY =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  private Callbacks() {}

  static void register(Connection pooled) throws SQLException {
    SQLiteConnection connection = pooled.unwrap(SQLiteConnection.class);
    if (READY.contains(connection)) {
      return;
    }
    for (JavaFunction function : JavaFunction.values()) {
      Function.create(
          connection,
          function.sqlName(),
          new Scalar(function),
          function.parameters().size(),
          Function.FLAG_DETERMINISTIC);
    }
    for (String name : List.of("sum", "var_samp", "var_pop")) {
      Function.create(
          connection,
          JavaFunction.PREFIX + name,
          new Moments(name),
          1,
          Function.FLAG_DETERMINISTIC);
    }
    READY.add(connection);
  }

  private static final class Scalar extends Function {
    private final JavaFunction function;
    private final List<Type> types;

    Scalar(JavaFunction function) {
      this.function = function;
      this.types = function.parameters().stream().map(Type::of).toList();
    }

    @Override
    protected void xFunc() throws SQLException {
      var arguments = new ArrayList<Object>(types.size());
      try {
        for (int i = 0; i < types.size(); i++) {
          int storage = value_type(i);
          if (storage == Codes.SQLITE_NULL) {
            result();
            return;
          }
          Object stored =
              storage == Codes.SQLITE_INTEGER
                  ? (Object) value_long(i)
                  : storage == Codes.SQLITE_FLOAT ? (Object) value_double(i) : value_text(i);
          arguments.add(Storage.read(stored, types.get(i)));
        }
        give(function.apply(arguments));
      } catch (SQLException | RuntimeException e) {
        error(String.valueOf(e.getMessage()));
      }
    }

    private void give(@Nullable Object value) throws SQLException {
      Object stored = value == null ? null : Storage.of(value);
      if (stored instanceof Long integer) {
        result(integer.longValue());
      } else if (stored instanceof Double number) {
        result(number.doubleValue());
      } else if (stored instanceof String text) {
        result(text);
      } else {
        result();
      }
    }
  }

  /**
   * Exact sums, so that a row leaves a window's frame without a trace. The driver clones one for
   * each group.
   */
  private static final class Moments extends Function.Window {
    private final String name;
    private long count;
    private BigDecimal sum = BigDecimal.ZERO;
    private BigDecimal squares = BigDecimal.ZERO;

    Moments(String name) {
      this.name = name;
    }

    @Override
    protected void xStep() throws SQLException {
      add(1);
    }

    @Override
    protected void xInverse() throws SQLException {
      add(-1);
    }

    @Override
    protected void xFinal() throws SQLException {
      xValue();
    }

    @Override
    protected void xValue() throws SQLException {
      long freedom = name.equals("var_samp") ? count - 1 : count;
      if (freedom <= 0) {
        result();
      } else if (name.equals("sum")) {
        Object stored = Storage.of(sum);
        if (stored instanceof Long integer) {
          result(integer.longValue());
        } else {
          result(((Double) stored).doubleValue());
        }
      } else {
        BigDecimal rows = BigDecimal.valueOf(count);
        result(
            squares
                .multiply(rows)
                .subtract(sum.multiply(sum))
                .divide(rows.multiply(BigDecimal.valueOf(freedom)), MathContext.DECIMAL128)
                .doubleValue());
      }
    }

    private void add(int sign) throws SQLException {
      int storage = value_type(0);
      if (storage == Codes.SQLITE_NULL) {
        return;
      }
      BigDecimal value =
          storage == Codes.SQLITE_INTEGER
              ? BigDecimal.valueOf(value_long(0))
              : BigDecimal.valueOf(value_double(0));
      BigDecimal signed = sign > 0 ? value : value.negate();
      count += sign;
      sum = sum.add(signed);
      if (!name.equals("sum")) {
        squares = squares.add(signed.multiply(value));
      }
    }
  }
}
