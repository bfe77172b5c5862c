/** What the reader of any format works with: the file's bytes, the user's options, and the builder to fill. */
@NullMarked
package dev.idlebench.harness.trace.read.shared;

import org.jspecify.annotations.NullMarked;
