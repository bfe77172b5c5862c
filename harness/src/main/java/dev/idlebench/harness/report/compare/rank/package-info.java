/** What the results of {@code compare} mean: who has which rank, and how the groups line up. */
@NullMarked
package dev.idlebench.harness.report.compare.rank;

import org.jspecify.annotations.NullMarked;
