/** Parses the times in a trace file: numbers, ISO 8601, or a pattern. */
@NullMarked
package dev.idlebench.harness.trace.read.time;

import org.jspecify.annotations.NullMarked;
