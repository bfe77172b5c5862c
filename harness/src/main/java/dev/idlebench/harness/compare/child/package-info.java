/** What runs inside the child JVMs, each of which holds one strategy. */
@NullMarked
package dev.idlebench.harness.compare.child;

import org.jspecify.annotations.NullMarked;
