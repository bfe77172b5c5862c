/** One class for each command, and {@code Main}. They wire the other packages together and hold no logic. */
@NullMarked
package dev.idlebench.harness.cli;

import org.jspecify.annotations.NullMarked;
