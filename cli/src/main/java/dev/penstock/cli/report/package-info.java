/** Shows an explanation as text, as JSON or as a web page. */
@NullMarked
package dev.penstock.cli.report;

import org.jspecify.annotations.NullMarked;
