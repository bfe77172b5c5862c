/** Puts a strategy into an echo server, and runs that for a person to watch. */
@NullMarked
package dev.idlebench.harness.serve;

import org.jspecify.annotations.NullMarked;
