/** The report of {@code ops}. */
@NullMarked
package dev.idlebench.harness.report.ops;

import org.jspecify.annotations.NullMarked;
