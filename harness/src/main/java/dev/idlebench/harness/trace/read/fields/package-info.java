/** Turns rows of named fields into events, whichever form of text they came from. */
@NullMarked
package dev.idlebench.harness.trace.read.fields;

import org.jspecify.annotations.NullMarked;
