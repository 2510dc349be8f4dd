/** What the tests of every module share: the files under test-data, and the databases to run on. */
@NullMarked
package dev.penstock.testdata;

import org.jspecify.annotations.NullMarked;
