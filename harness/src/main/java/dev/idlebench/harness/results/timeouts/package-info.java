/** What {@code timeouts} and {@code trace inspect} found in a trace. */
@NullMarked
package dev.idlebench.harness.results.timeouts;

import org.jspecify.annotations.NullMarked;
