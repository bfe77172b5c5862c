/** Reads CSV and TSV as people and spreadsheets write them: finds the header, then turns rows into events. */
@NullMarked
package dev.idlebench.harness.trace.read.csv;

import org.jspecify.annotations.NullMarked;
