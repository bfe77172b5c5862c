/** The report of {@code compare}: rankings, verdicts, tables and charts. */
@NullMarked
package dev.idlebench.harness.report.compare;

import org.jspecify.annotations.NullMarked;
