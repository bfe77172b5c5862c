package dev.idlebench.harness.results.compare;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;

/** How long whole drains and single polls kept the event loop from its I/O. */
public record Pauses(Spread drains, Spread polls) {
    /**
     * Durations in nanoseconds, each percentile being the least of the forks'.
     *
     * @param forkMaxima the longest in each fork
     * @param collected whether a garbage collection fell inside the {@link #longest}; false if absent
     */
    public record Spread(
            long p50,
            long p99,
            List<Long> forkMaxima,

            @JsonSetter(nulls = Nulls.SET) @JsonInclude(JsonInclude.Include.NON_DEFAULT)
            boolean collected) {
        /** The least of the forks' maxima: the machine's own hiccups only ever add to a pause. */
        public long longest() {
            return forkMaxima.stream().mapToLong(Long::longValue).min().orElse(0);
        }
    }
}
