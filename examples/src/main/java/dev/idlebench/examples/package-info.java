/** Three ways to use {@link dev.idlebench.idle.IdleConnections}, each in one file that is meant to be copied. */
@NullMarked
package dev.idlebench.examples;

import org.jspecify.annotations.NullMarked;
