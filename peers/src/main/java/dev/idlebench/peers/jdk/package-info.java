/** The evictors that people write with no library, from an array or the JDK's collections. */
@NullMarked
package dev.idlebench.peers.jdk;

import org.jspecify.annotations.NullMarked;
