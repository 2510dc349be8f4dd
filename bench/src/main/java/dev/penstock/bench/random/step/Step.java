package dev.penstock.bench.random.step;

import dev.penstock.bench.random.value.Relation;

/** A step. Its record's name and components are its keyword and options in a plan file. */
public interface Step {
  /** Returns the rows after it, or rejects the plan. */
  Relation apply(Relation input, Interpreter run);
}
