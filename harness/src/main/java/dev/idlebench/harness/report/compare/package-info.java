/** The report of {@code compare}: its layout, verdicts, tables and CSV files. */
@NullMarked
package dev.idlebench.harness.report.compare;

import org.jspecify.annotations.NullMarked;
