/** The report of {@code timeouts}, and the table of {@code trace inspect}. */
@NullMarked
package dev.idlebench.harness.report.timeouts;

import org.jspecify.annotations.NullMarked;
