package dev.penstock.resolve;

import dev.penstock.plan.Derive;
import dev.penstock.synthesis.Lesson;

/**
 * A {@code derive_by_example} step and what it has learned.
 *
 * @param place where the step stands, as in {@code plan.yaml:7:5: step 3 (derive_by_example)}
 * @param pinned the step that does the same without learning
 * @param lesson the expression, and the rows that would make good next examples
 */
public record Learned(String place, Derive pinned, Lesson lesson) {}
