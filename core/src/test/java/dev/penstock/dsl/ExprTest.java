package dev.penstock.dsl;

import static dev.penstock.dsl.Expr.call;
import static dev.penstock.dsl.Expr.col;
import static dev.penstock.dsl.Expr.not;
import static dev.penstock.dsl.Expr.param;
import static dev.penstock.dsl.Expr.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.error.PlanException;
import dev.penstock.type.Type;
import org.junit.jupiter.api.Test;

class ExprTest {
  private final Expr a = param("a");
  private final Expr b = param("b");

  @Test
  void namesAndTextCannotBreakOut() {
    assertThat(col("say \"hi\"").eq("' or 1=1 --"))
        .hasToString("\"say \"\"hi\"\"\" = ''' or 1=1 --'");
    assertThatThrownBy(() -> param("a or true")).isInstanceOf(PlanException.class);
    assertThatThrownBy(() -> call("f(1) or g")).isInstanceOf(PlanException.class);
    assertThatThrownBy(() -> a.extract("year from x) or (1")).isInstanceOf(PlanException.class);
    assertThatThrownBy(() -> a.cast(Type.other("text) or (1"))).isInstanceOf(PlanException.class);
  }

  @Test
  void parenthesesStandOnlyWhereTheyMatter() {
    assertThat(a.plus(b).times(2).minus(a.minus(1))).hasToString("(:a + :b) * 2 - (:a - 1)");
    assertThat(a.or(b).or(a).and(not(a.eq(b)))).hasToString("(:a or :b or :a) and not (:a = :b)");
    assertThat(a.eq(b).isNull()).hasToString("(:a = :b) is null");
    assertThat(a.plus(1).concat("x").concat(b)).hasToString("(:a + 1) || 'x' || :b");
    assertThat(value(-1).negate().minus(-2)).hasToString("-(-1) - -2");
  }

  @Test
  void windowsCasesAndSortKeysReadAsSql() {
    Window last3 = Window.partitionBy(a).orderBy(b.desc().nullsFirst()).rows(2, 0);
    assertThat(a.sum().filter(b).over(last3))
        .hasToString(
            "sum(:a) filter (where :b) over (partition by :a order by :b desc nulls first"
                + " rows between 2 preceding and current row)");
    assertThat(Expr.when(a, "x").when(b, 1.5).otherwise(null))
        .hasToString("case when :a then 'x' when :b then 1.5E0 else null end");
  }
}
