/** Finds strategies at run time, in the jar and in plugins, and describes them. The control is here too. */
@NullMarked
package dev.idlebench.harness.catalog;

import org.jspecify.annotations.NullMarked;
