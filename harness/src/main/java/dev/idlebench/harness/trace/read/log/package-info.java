/** Splits the lines of a log into named fields: by a pattern, by a {@code #Fields} line, or as JSON. */
@NullMarked
package dev.idlebench.harness.trace.read.log;

import org.jspecify.annotations.NullMarked;
