/** Surfaces to draw on that become a PNG or an SVG file. */
@NullMarked
package dev.idlebench.harness.report.chart.image;

import org.jspecify.annotations.NullMarked;
