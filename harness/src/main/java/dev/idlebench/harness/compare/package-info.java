/** Plans and runs {@code compare} in the parent JVM: a run has groups, a group cells, and a cell child JVMs. */
@NullMarked
package dev.idlebench.harness.compare;

import org.jspecify.annotations.NullMarked;
