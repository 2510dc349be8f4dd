package dev.penstock.error;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A mistake in a plan or a call, found without looking at any row. */
public final class PlanException extends PenstockException {
  private static final long serialVersionUID = 1L;

  private final @Nullable String subject;
  private final int offset;
  private final boolean placed;

  /** Creates an exception that does not yet say where the mistake is. */
  public PlanException(String message) {
    this(message, null, 0, false);
  }

  private PlanException(String message, @Nullable String subject, int offset, boolean placed) {
    super(message, null);
    this.subject = subject;
    this.offset = offset;
    this.placed = placed;
  }

  /** Points at a character of the name or expression at fault, unless this points somewhere. */
  public PlanException about(String text, int offsetInText) {
    return subject != null || placed
        ? this
        : new PlanException(getMessage(), text, offsetInText, false);
  }

  /** Puts a place such as {@code plan.yaml:7:13: step 3 (filter)} before the message, once. */
  public PlanException placedAt(String place) {
    return placed ? this : new PlanException(place + ": " + getMessage(), subject, offset, true);
  }

  /** Returns the name or expression at fault, as the plan spells it. */
  public Optional<String> subject() {
    return Optional.ofNullable(subject);
  }

  /** Returns where in the {@link #subject} the mistake starts, from 0. */
  public int offset() {
    return offset;
  }
}
