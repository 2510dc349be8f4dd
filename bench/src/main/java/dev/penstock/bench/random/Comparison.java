package dev.penstock.bench.random;

import static java.util.Objects.requireNonNull;

import dev.penstock.bench.random.generate.Generator;
import dev.penstock.bench.random.step.Trial;
import dev.penstock.testdata.TestEngine;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Runs numbered plans on some engines, working out each answer once for all of them. */
public final class Comparison implements AutoCloseable {
  /** SQLite stores decimals as doubles, so the rules promise it no more digits than these. */
  private static final int SQLITE_DIGITS = 15;

  private final Map<TestEngine, Subject> subjects = new EnumMap<>(TestEngine.class);
  private final Map<TestEngine, Integer> clean = new EnumMap<>(TestEngine.class);
  private final List<String> steps;

  /** A plan that an engine got wrong. */
  public record Finding(TestEngine engine, long number, String kind, String detail) {
    @Override
    public String toString() {
      return "plan " + number + " on " + engine.dialect() + ", " + detail;
    }
  }

  /** Prepares to run on these engines, with these kinds of step or, if none is given, all. */
  public Comparison(Collection<TestEngine> engines, List<String> steps) {
    this.steps = steps;
    engines.forEach(engine -> subjects.put(engine, new Subject(engine)));
  }

  /** Runs the plan of a number everywhere, optimised and not. */
  public List<Finding> run(long number) {
    Trial trial = Generator.trial(number, steps);
    Trial.Answer answer = trial.answer();
    var findings = new ArrayList<Finding>();
    subjects.forEach(
        (engine, subject) -> {
          if (isPromised(engine, answer)) {
            subject
                .compare(trial, answer)
                .ifPresentOrElse(
                    found ->
                        findings.add(new Finding(engine, number, found.kind(), found.detail())),
                    () -> clean.merge(engine, 1, Integer::sum));
          }
        });
    return findings;
  }

  /** Returns how many plans have run with no difference on an engine. */
  public int clean(TestEngine engine) {
    return clean.getOrDefault(engine, 0);
  }

  /** Returns a finding as the text of a case, as small as it gets in the time given. */
  public String shrink(Finding finding, Duration time) {
    Subject subject = requireNonNull(subjects.get(finding.engine));
    Instant deadline = Instant.now().plus(time);
    Function<Trial, Optional<Subject.Difference>> difference =
        trial ->
            Optional.of(trial.answer())
                .filter(answer -> isPromised(finding.engine, answer))
                .flatMap(answer -> subject.compare(trial, answer))
                .filter(found -> found.kind().equals(finding.kind));
    Trial small =
        Shrinker.shrink(
            Generator.trial(finding.number, steps),
            trial -> Instant.now().isBefore(deadline) && difference.apply(trial).isPresent());
    String detail = difference.apply(small).map(Subject.Difference::detail).orElse(finding.detail);
    return TrialText.asCase(
        small,
        new Finding(finding.engine, finding.number, finding.kind, detail)
            + "\n"
            + subject.sql(small, detail.startsWith("optimised")));
  }

  private static boolean isPromised(TestEngine engine, Trial.Answer answer) {
    return !engine.dialect().equals("sqlite") || answer.digits() <= SQLITE_DIGITS;
  }

  @Override
  public void close() {
    subjects.values().forEach(Subject::close);
  }
}
