package dev.penstock.bench.random.expression;

import dev.penstock.bench.random.value.Rejected;
import dev.penstock.bench.random.value.Type;
import java.util.ArrayList;
import java.util.List;

/** A call of a scalar function. */
public record Call(Scalar function, List<Expr> arguments) implements Expr {
  private static final int LONGEST_TEXT = 200;

  /**
   * An overflow or a failed cast. It rejects the plan, since an engine need not compute what
   * nothing reads, unless the call is known to be a column of the result.
   */
  public static final class Fails extends Rejected {
    private final transient Call call;

    private Fails(Call call) {
      super("fails");
      this.call = call;
    }

    /** Returns whether it was this expression that failed, and not one inside it. */
    public boolean isAt(Expr expression) {
      return call.equals(expression);
    }
  }

  @Override
  public String sql() {
    return function.sql(arguments);
  }

  @Override
  public String operand() {
    return function.isEnclosed() ? sql() : "(" + sql() + ")";
  }

  @Override
  public Type type(Scope scope) {
    return function.type(types(scope)).safe();
  }

  @Override
  public Object value(Scope scope) {
    List<Type> types = types(scope);
    Type type = function.type(types);
    var values = new ArrayList<Object>();
    for (int i = 0; i < arguments.size(); i++) {
      Type wanted = new Type(function.holes().get(i).becomes(), types.get(i).scale(), 0);
      values.add(scope.evaluation().convert(arguments.get(i).value(scope), wanted));
    }
    Object result;
    try {
      result = function.apply(values, scope.evaluation().zone());
    } catch (ArithmeticException e) {
      throw new Fails(this);
    }
    Rejected.unless(!(result instanceof String text) || text.length() < LONGEST_TEXT, "too long");
    return scope.evaluation().convert(result, type);
  }

  private List<Type> types(Scope scope) {
    return arguments.stream().map(argument -> argument.type(scope)).toList();
  }
}
