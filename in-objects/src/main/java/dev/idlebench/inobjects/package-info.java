/**
 * Timers as a server holds them, for {@code compare --in-objects}: inside its connection objects, where an id is only a
 * way to find the object. See docs/peers.md.
 */
@NullMarked
package dev.idlebench.inobjects;

import org.jspecify.annotations.NullMarked;
