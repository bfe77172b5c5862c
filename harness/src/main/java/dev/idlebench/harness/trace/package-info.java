/** A trace in memory: its events, the buffer in which every trace is made, and its CSV writer. */
@NullMarked
package dev.idlebench.harness.trace;

import org.jspecify.annotations.NullMarked;
