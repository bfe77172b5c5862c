/** The one way to read a trace file. It recognises the format and hands over to a package below. */
@NullMarked
package dev.idlebench.harness.trace.read;

import org.jspecify.annotations.NullMarked;
