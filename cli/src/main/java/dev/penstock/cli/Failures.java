package dev.penstock.cli;

import static java.util.Objects.requireNonNull;

import dev.penstock.cli.output.Printable;
import dev.penstock.error.PenstockException;
import dev.penstock.error.PlanException;
import dev.penstock.error.Suggestion;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Set;
import java.util.regex.Pattern;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns whatever went wrong into a message without passwords, and an exit status. */
final class Failures {
  private static final int FAILED = 1;
  private static final int BAD_CALL = 2;

  /** A password as an option of a JDBC URL, or before its host. */
  private static final Pattern SECRET =
      Pattern.compile(
          "(?i)([?&;]\\w*(?:password|pwd|secret|token)\\w*=)[^&;\\s]*|(//[^/:@\\s]*:)\\S*(?=@)");

  private final Shell shell;

  Failures(Shell shell) {
    this.shell = shell;
  }

  int report(Throwable failure) {
    if (failure instanceof UncheckedIOException wrapped) {
      return report(requireNonNull(wrapped.getCause()));
    }
    if (failure instanceof IOException && "Broken pipe".equals(failure.getMessage())) {
      return 0;
    }
    print(message(failure));
    if (shell.variable("PENSTOCK_DEBUG").isPresent() && !(failure instanceof ParameterException)) {
      var trace = new StringWriter();
      failure.printStackTrace(new PrintWriter(trace));
      print(trace.toString());
    }
    return failure instanceof PlanException || failure instanceof ParameterException
        ? BAD_CALL
        : FAILED;
  }

  private static String message(Throwable failure) {
    if (failure instanceof PenstockException) {
      return requireNonNull(failure.getMessage());
    } else if (failure instanceof ParameterException mistake) {
      return badCall(mistake);
    } else if (failure instanceof IOException) {
      return "cannot write the output: " + failure.getMessage();
    } else if (failure instanceof OutOfMemoryError) {
      return "out of memory. Give Java more, as in JAVA_OPTS=-Xmx8g, or use a database on disk.";
    }
    return "Penstock failed through a fault of its own: %s%nFor the details, set PENSTOCK_DEBUG=1."
        .formatted(failure);
  }

  private static String badCall(ParameterException mistake) {
    var command = mistake.getCommandLine().getCommandSpec();
    if (command.parent() == null && !(mistake instanceof UnmatchedArgumentException)) {
      return mistake.getCommandLine().getUsageMessage().stripTrailing();
    }
    String help = "\nSee: " + command.qualifiedName() + " --help";
    if (!(mistake instanceof UnmatchedArgumentException unmatched)) {
      return mistake.getMessage() + help;
    }
    // Only the first word is shown, since what follows an unknown option may be a secret.
    String word = unmatched.getUnmatched().get(0).replaceFirst("^(-.*?)=.*", "$1");
    if (unmatched.isUnknownOption()) {
      return word.startsWith("--pass")
          ? "other users could read a password given here. Set PENSTOCK_PASSWORD instead."
          : "no option " + word + "." + hint(word, command.optionsMap().keySet()) + help;
    }
    return command.parent() == null
        ? "no command \"" + word + "\"." + hint(word, command.subcommands().keySet()) + help
        : "one argument too many: \"" + word + "\"." + help;
  }

  private static String hint(String word, Set<String> known) {
    return Suggestion.nearest(word, known).map(name -> " Did you mean " + name + "?").orElse("");
  }

  private void print(String message) {
    shell.err().println(Printable.lines(SECRET.matcher(message).replaceAll("$1$2***")));
  }
}
