/** Plans and runs {@code ops} in the parent JVM. */
@NullMarked
package dev.idlebench.harness.ops;

import org.jspecify.annotations.NullMarked;
