/** Watches an evictor from outside: the referee and the histograms that compare and live share. */
@NullMarked
package dev.idlebench.harness.meter;

import org.jspecify.annotations.NullMarked;
