package dev.idlebench.harness.results.timeouts;

import java.util.List;

/**
 * A trace in a few numbers. A gap is a silence on one connection that ends in a message.
 *
 * @param messages the data events
 * @param recordedNanos the span less its lulls, in which the whole trace is silent for too long to have been recording
 * @param resolutionNanos the largest step, up to a second, that all times are multiples of
 * @param peakConcurrent the most connections at once, each from its first event to its close or last event
 * @param percentiles of the gaps; empty if there are none
 */
public record TraceProfile(
        long opens,
        long messages,
        long closes,
        int connections,
        long spanNanos,
        long recordedNanos,
        long resolutionNanos,
        int peakConcurrent,
        long gaps,
        List<Percentile> percentiles,
        List<Peak> heartbeats) {

    public record Percentile(double percent, long nanos) {}

    /** Silences that crowd round one length, from and to inclusive. */
    public record Peak(long medianNanos, long fromNanos, long toNanos, long count) {
        public boolean holds(long nanos) {
            return fromNanos <= nanos && nanos <= toNanos;
        }

        public boolean overlaps(Peak other) {
            return fromNanos <= other.toNanos && other.fromNanos <= toNanos;
        }
    }

    public long events() {
        return opens + messages + closes;
    }
}
