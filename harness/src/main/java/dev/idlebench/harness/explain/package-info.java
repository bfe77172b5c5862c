/** Plays a tiny story against real evictors, and puts the changes in their sketches into words. */
@NullMarked
package dev.idlebench.harness.explain;

import org.jspecify.annotations.NullMarked;
