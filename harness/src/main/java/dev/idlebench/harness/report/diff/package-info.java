/** The report of {@code diff}: two runs, cell by cell. */
@NullMarked
package dev.idlebench.harness.report.diff;

import org.jspecify.annotations.NullMarked;
