/** Measures replays in child JVMs. */
@NullMarked
package dev.idlebench.harness.compare;

import org.jspecify.annotations.NullMarked;
