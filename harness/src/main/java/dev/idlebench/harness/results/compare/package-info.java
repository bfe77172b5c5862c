/** What {@code compare} measured. These records are the format of {@code results.json}. */
@NullMarked
package dev.idlebench.harness.results.compare;

import org.jspecify.annotations.NullMarked;
