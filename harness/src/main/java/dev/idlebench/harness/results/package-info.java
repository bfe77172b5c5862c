/** The records that the results of several commands share, and the JSON files that keep results. */
@NullMarked
package dev.idlebench.harness.results;

import org.jspecify.annotations.NullMarked;
