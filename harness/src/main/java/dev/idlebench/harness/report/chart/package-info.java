/** Kinds of chart in the project's style. They know nothing of what they show. */
@NullMarked
package dev.idlebench.harness.report.chart;

import org.jspecify.annotations.NullMarked;
