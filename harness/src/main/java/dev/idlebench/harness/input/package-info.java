/** Values as users type them, and the two errors that end a command with one line. Any package may use it. */
@NullMarked
package dev.idlebench.harness.input;

import org.jspecify.annotations.NullMarked;
