/** Writes the parts of the study up as one paper. */
@NullMarked
package dev.idlebench.harness.report.study;

import org.jspecify.annotations.NullMarked;
