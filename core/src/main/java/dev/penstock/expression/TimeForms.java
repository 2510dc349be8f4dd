package dev.penstock.expression;

import dev.penstock.error.PlanException;
import dev.penstock.tree.Folding;
import dev.penstock.tree.Rex;
import dev.penstock.type.Type;
import java.time.LocalDateTime;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.apache.calcite.rex.RexNode;

/**
 * Functions of dates and times that are built from simpler ones, and so need nothing of a dialect.
 */
final class TimeForms {
  /** A Monday, so that buckets of a week start on one. */
  private static final LocalDateTime ORIGIN = LocalDateTime.of(2000, 1, 3, 0, 0);

  private final Semantics semantics;
  private final Scope scope;
  private final Calls calls;
  private final Coercions coercions;

  TimeForms(Semantics semantics, Scope scope) {
    this.semantics = semantics;
    this.scope = scope;
    this.calls = semantics.calls(scope);
    this.coercions = semantics.coercions(scope);
  }

  /** Adds an interval so many times. Months and days follow the calendar of the plan's zone. */
  RexNode plus(RexNode time, Interval interval, RexNode times) {
    Type type = Rex.type(time);
    boolean wholeDays = interval.seconds() % Interval.DAY == 0;
    if (type.is(Type.Kind.DATE) && interval.months() == 0 && wholeDays) {
      return calls.scalar("+", time, product(times, interval.seconds() / Interval.DAY));
    }
    if (type.is(Type.Kind.TIMESTAMPTZ) && !wholeDays) {
      RexNode later = calls.scalar("add_seconds", inUtc(time), product(times, interval.seconds()));
      return Rex.call("instant(timestamp, const text)", later, Rex.constant("UTC"));
    }
    RexNode later =
        interval.months() != 0
            ? calls.scalar("add_months", time, product(times, interval.months()))
            : calls.scalar("add_seconds", time, product(times, interval.seconds()));
    return type.is(Type.Kind.TIMESTAMPTZ) ? like(time, later) : later;
  }

  RexNode truncate(String unit, RexNode time) {
    Interval.unit(unit);
    return like(
        time, calls.scalar("truncate_time", Rex.constant(unit.toLowerCase(Locale.ROOT)), time));
  }

  RexNode bucket(RexNode time, Interval width, Interval offset) {
    if (width.months() + width.seconds() <= 0 || (width.months() == 0 && offset.months() != 0)) {
      throw new PlanException(
          "time_bucket needs a width above zero, and an offset in months only for a width in"
              + " months.");
    }
    if (width.months() == 0) {
      RexNode start =
          calls.scalar(
              "bucket_seconds",
              time,
              Rex.constant(width.seconds()),
              Rex.constant(ORIGIN.plusSeconds(offset.seconds())));
      boolean wholeDays =
          width.seconds() % Interval.DAY == 0 && offset.seconds() % Interval.DAY == 0;
      return wholeDays || !Rex.type(time).is(Type.Kind.DATE) ? like(time, start) : start;
    }
    RexNode local = coercions.require(time, Type.TIMESTAMP);
    RexNode shifted =
        offset.seconds() == 0
            ? local
            : calls.scalar("add_seconds", local, Rex.constant(-offset.seconds()));
    RexNode months =
        semantics.formula(
            "(year(t) - 2000) * 12 + month(t) - 1 - shift",
            Map.of("t", shifted, "shift", Rex.constant(offset.months())));
    RexNode start =
        semantics.formula(
            "add_months(origin, m - mod(mod(m, width) + width, width))",
            Map.of(
                "m",
                months,
                "width",
                Rex.constant(width.months()),
                "origin",
                Rex.constant(ORIGIN.withDayOfMonth(1).plusMonths(offset.months()))));
    return like(
        time,
        offset.seconds() == 0
            ? start
            : calls.scalar("add_seconds", start, Rex.constant(offset.seconds())));
  }

  /** Counts the boundaries of a unit that lie between two times. */
  RexNode difference(String unitName, RexNode from, RexNode to) {
    Interval unit = Interval.unit(unitName);
    boolean elapsed = unit.months() == 0 && unit.seconds() < Interval.DAY;
    Function<RexNode, RexNode> count =
        time -> {
          RexNode local =
              elapsed && Rex.type(from).equals(Rex.type(to))
                  ? inUtc(time)
                  : coercions.require(time, Type.TIMESTAMP);
          return unit.months() != 0
              ? semantics.formula(
                  "div(year(t) * 12 + month(t) - 1, n)",
                  Map.of("t", local, "n", Rex.constant(unit.months())))
              : calls.scalar("epoch", truncate(unitName, local));
        };
    RexNode difference = calls.scalar("-", count.apply(to), count.apply(from));
    return unit.seconds() > 1
        ? calls.scalar("div", difference, Rex.constant(unit.seconds()))
        : difference;
  }

  RexNode format(RexNode time, RexNode pattern) {
    RexNode dated =
        Rex.type(time).is(Type.Kind.TIME)
            ? semantics.formula("try_cast('1970-01-01 ' || t as timestamp)", Map.of("t", time))
            : time;
    return calls.scalar("format_time", dated, pattern);
  }

  RexNode parse(RexNode text, Type type, String pattern) {
    return semantics.casts(scope).formatted(coercions.require(text, Type.TEXT), type, pattern);
  }

  RexNode inUtc(RexNode time) {
    return Rex.type(time).is(Type.Kind.TIMESTAMPTZ)
        ? Rex.call("local_time(timestamptz, const text)", time, Rex.constant("UTC"))
        : time;
  }

  /** Gives a result the type of the time that it was computed from. */
  private RexNode like(RexNode original, RexNode result) {
    return Rex.type(original).isDated()
        ? semantics.casts(scope).lenient(result, Rex.type(original))
        : result;
  }

  private RexNode product(RexNode times, long amount) {
    RexNode count = coercions.require(times, Type.INTEGER);
    return amount == 1 ? count : Folding.fold(calls.scalar("*", count, Rex.constant(amount)));
  }
}
