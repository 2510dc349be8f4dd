/**
 * What the engines that run inside this process share: functions written in Java, and their calls.
 */
@NullMarked
package dev.penstock.embedded;

import org.jspecify.annotations.NullMarked;
