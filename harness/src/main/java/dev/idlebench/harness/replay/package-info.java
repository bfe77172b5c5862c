/** Compiles a trace into calls on an evictor, and plays them in virtual time. It measures nothing. */
@NullMarked
package dev.idlebench.harness.replay;

import org.jspecify.annotations.NullMarked;
