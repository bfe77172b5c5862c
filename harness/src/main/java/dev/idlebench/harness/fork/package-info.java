/** What {@code compare} and {@code ops} share in timing a strategy: child JVMs, JMH, its profilers and the warm-up. */
@NullMarked
package dev.idlebench.harness.fork;

import org.jspecify.annotations.NullMarked;
