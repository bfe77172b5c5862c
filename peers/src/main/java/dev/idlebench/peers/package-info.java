/**
 * Other projects' timers behind the evictor interface, each at its best use: see docs/peers.md. Here are a strategy for
 * each peer, and the {@link dev.idlebench.peers.LazyTimers} that keep touches away from a library.
 */
@NullMarked
package dev.idlebench.peers;

import org.jspecify.annotations.NullMarked;
