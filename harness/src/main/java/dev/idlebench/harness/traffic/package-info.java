/** Where a run's traffic comes from: a workload, a recorded trace, or copies of one overlaid to a size. */
@NullMarked
package dev.idlebench.harness.traffic;

import org.jspecify.annotations.NullMarked;
