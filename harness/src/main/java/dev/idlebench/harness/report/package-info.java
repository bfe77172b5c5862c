/** What several reports share. A report is drawn from results alone, and each has a package below. */
@NullMarked
package dev.idlebench.harness.report;

import org.jspecify.annotations.NullMarked;
