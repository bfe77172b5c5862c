/** The options that commands share, and the converters that turn their text into values. */
@NullMarked
package dev.idlebench.harness.cli.options;

import org.jspecify.annotations.NullMarked;
