/** An explanation as text for a terminal, and as a page to step through. */
@NullMarked
package dev.idlebench.harness.explain.view;

import org.jspecify.annotations.NullMarked;
