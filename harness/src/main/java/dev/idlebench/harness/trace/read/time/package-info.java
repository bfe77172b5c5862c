/** Parses the times in a trace file: numbers, dates or a pattern, and local times across a change of the clocks. */
@NullMarked
package dev.idlebench.harness.trace.read.time;

import org.jspecify.annotations.NullMarked;
