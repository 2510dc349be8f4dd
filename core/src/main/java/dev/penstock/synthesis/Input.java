package dev.penstock.synthesis;

import dev.penstock.synthesis.term.Term;
import dev.penstock.synthesis.term.Texts;
import dev.penstock.synthesis.term.Times;
import dev.penstock.type.Type;
import java.time.ZoneId;

/**
 * A source column.
 *
 * @param value its value; a timestamptz is read as a timestamp in the plan's zone
 * @param type the type of that
 * @param text the same as text
 */
record Input(Term value, Type type, Term text) {
  static Input of(int position, Type type, ZoneId zone) {
    Term column = Term.column(position);
    return type.is(Type.Kind.TIMESTAMPTZ)
        ? of(Times.local(column, zone), Type.TIMESTAMP)
        : of(column, type);
  }

  private static Input of(Term value, Type type) {
    return new Input(value, type, Texts.of(value, type));
  }
}
