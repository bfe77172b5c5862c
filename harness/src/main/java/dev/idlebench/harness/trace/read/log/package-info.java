/** Reads access logs. Each form of line is a constant of {@code LogFormat}. */
@NullMarked
package dev.idlebench.harness.trace.read.log;

import org.jspecify.annotations.NullMarked;
