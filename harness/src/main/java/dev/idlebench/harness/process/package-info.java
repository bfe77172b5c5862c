/** What any measurement in a child JVM needs: its turn, its flags, its memory and its end with the parent. */
@NullMarked
package dev.idlebench.harness.process;

import org.jspecify.annotations.NullMarked;
