/** Stop words and stems, from Lucene. */
@NullMarked
package dev.penstock.language;

import org.jspecify.annotations.NullMarked;
