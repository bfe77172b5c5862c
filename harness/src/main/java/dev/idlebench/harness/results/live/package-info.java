/** What {@code live} measured. These records are the format of {@code live.json}. */
@NullMarked
package dev.idlebench.harness.results.live;

import org.jspecify.annotations.NullMarked;
