/** Reads packet captures through tshark, and turns TCP segments into opens, data and closes. */
@NullMarked
package dev.idlebench.harness.trace.read.pcap;

import org.jspecify.annotations.NullMarked;
