/** What runs inside the child JVMs of {@code compare}, each of which holds one strategy, and their messages. */
@NullMarked
package dev.idlebench.harness.compare.child;

import org.jspecify.annotations.NullMarked;
