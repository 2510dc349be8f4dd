/** The {@code penstock} command: a class per subcommand, on the public API alone. */
@NullMarked
package dev.penstock.cli;

import org.jspecify.annotations.NullMarked;
