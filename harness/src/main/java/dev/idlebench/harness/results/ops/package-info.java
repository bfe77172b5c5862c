/** What {@code ops} measured, as {@code ops.json} stores it. */
@NullMarked
package dev.idlebench.harness.results.ops;

import org.jspecify.annotations.NullMarked;
