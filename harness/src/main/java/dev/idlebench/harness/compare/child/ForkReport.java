package dev.idlebench.harness.compare.child;

import java.io.Serializable;

/** What a fork measured besides the cost, which JMH reports. The control has no pauses. */
public record ForkReport(double allocatedBytesPerEvent, Times drains, Times polls) implements Serializable {
    /**
     * Durations in nanoseconds.
     *
     * @param collected whether a garbage collection fell inside the longest
     */
    public record Times(long p50, long p99, long longest, boolean collected) implements Serializable {
        static final Times NONE = new Times(0, 0, 0, false);
    }
}
