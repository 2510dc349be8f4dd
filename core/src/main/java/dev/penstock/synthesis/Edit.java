package dev.penstock.synthesis;

import dev.penstock.synthesis.term.Term;
import dev.penstock.synthesis.term.Texts;
import java.util.function.UnaryOperator;

/** A way to get one text from another, and what it adds to the cost. */
record Edit(UnaryOperator<Term> change, double cost) {
  static Edit extract(String regex, double cost) {
    return new Edit(Texts.extract(regex), cost);
  }

  static Edit replaceAll(String regex, String replacement, double cost) {
    return new Edit(Texts.replaceAll(regex, replacement), cost);
  }
}
