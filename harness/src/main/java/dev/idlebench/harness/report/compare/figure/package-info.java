/** The charts of {@code compare}. */
@NullMarked
package dev.idlebench.harness.report.compare.figure;

import org.jspecify.annotations.NullMarked;
