/** The suites of {@code ops}, which run in child JVMs that hold one strategy each. */
@NullMarked
package dev.idlebench.harness.ops.child;

import org.jspecify.annotations.NullMarked;
