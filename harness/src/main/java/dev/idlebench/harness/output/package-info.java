/** Places to write, guarded against other runs, kills and full disks: a report's directory, scratch, stdout. */
@NullMarked
package dev.idlebench.harness.output;

import org.jspecify.annotations.NullMarked;
