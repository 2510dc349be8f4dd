package dev.penstock.file;

import dev.penstock.error.PlanException;
import dev.penstock.plan.FileOptions;
import dev.penstock.plan.Source;
import dev.penstock.type.Type;

/** Checks a source's options before any file is read. */
final class Options {
  private Options() {}

  static FileOptions of(Source.File source) {
    FileOptions options;
    if (source instanceof Source.Csv csv) {
      options = csv.options();
    } else if (source instanceof Source.Xlsx xlsx) {
      options = xlsx.options();
      refuse(options.separator() != null, "`separator` does not apply to xlsx.");
      refuse(options.encoding() != null, "`encoding` does not apply to xlsx.");
    } else {
      options = ((Source.Json) source).options();
      refuse(options.separator() != null, "`separator` does not apply to JSON.");
      refuse(options.skip() != null, "`skip` does not apply to JSON.");
      refuse(!options.header(), "`header` does not apply to JSON.");
    }
    Character separator = options.separator();
    refuse(
        separator != null && "\"\r\n".indexOf(separator) >= 0,
        "`separator` cannot be a quote or a line break.");
    Character decimal = options.decimal();
    refuse(decimal != null && decimal != '.' && decimal != ',', "`decimal` is \".\" or \",\".");
    Integer skip = options.skip();
    refuse(skip != null && skip < 0, "`skip` is a number of lines, from 0.");
    for (Type type : options.columns().values()) {
      if (type.is(Type.Kind.OTHER) || type.is(Type.Kind.UNKNOWN)) {
        throw new PlanException("a file's column cannot have the type " + type + ".");
      }
    }
    return options;
  }

  private static void refuse(boolean wrong, String message) {
    if (wrong) {
      throw new PlanException(message);
    }
  }
}
