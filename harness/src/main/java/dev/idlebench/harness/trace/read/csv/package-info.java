/** Finds the header and the rows of a CSV or TSV, as people and spreadsheets write them. */
@NullMarked
package dev.idlebench.harness.trace.read.csv;

import org.jspecify.annotations.NullMarked;
