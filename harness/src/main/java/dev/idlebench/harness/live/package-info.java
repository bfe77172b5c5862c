/** Measures a server in a child JVM against a client on real sockets, and sets the replay beside it. */
@NullMarked
package dev.idlebench.harness.live;

import org.jspecify.annotations.NullMarked;
