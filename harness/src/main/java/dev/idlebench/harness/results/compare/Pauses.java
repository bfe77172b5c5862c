package dev.idlebench.harness.results.compare;

import java.util.List;

/** How long whole drains and single polls kept the event loop from its I/O. */
public record Pauses(Spread drains, Spread polls) {
    /**
     * Durations in nanoseconds, each percentile being the least of the forks'.
     *
     * @param forkMaxima the longest in each fork
     */
    public record Spread(long p50, long p99, List<Long> forkMaxima) {
        /** The least of the forks' maxima: the machine's own hiccups only ever add to a pause. */
        public long longest() {
            return forkMaxima.stream().mapToLong(Long::longValue).min().orElse(0);
        }
    }
}
