/** Generates made-up traffic from a name, parameters and a seed. */
@NullMarked
package dev.idlebench.harness.workload;

import org.jspecify.annotations.NullMarked;
