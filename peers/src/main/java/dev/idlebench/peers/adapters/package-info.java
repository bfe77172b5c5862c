/** A library's timer with what it needs to run on a virtual clock. Nothing here knows of touches or eviction. */
@NullMarked
package dev.idlebench.peers.adapters;

import org.jspecify.annotations.NullMarked;
