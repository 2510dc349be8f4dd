package dev.penstock.cli.report;

import dev.penstock.explain.Explanation;
import java.util.Locale;

/** The formats of {@code explain}. */
public enum Report {
  TEXT,
  JSON,
  HTML;

  /** Returns the whole report on the plan of this name. */
  public String render(String title, Explanation explanation) {
    return switch (this) {
      case TEXT -> TextReport.of(explanation);
      case JSON -> JsonReport.of(explanation);
      case HTML -> HtmlReport.of(title, explanation);
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
