package dev.idlebench.harness.explain;

import dev.idlebench.harness.input.Durations;
import dev.idlebench.spi.Sketch;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;

/**
 * One evictor just after a moment.
 *
 * @param line what happened to it
 * @param changed the entries of the sketch that are new, or differ, or have moved
 * @param wakeUp when it asked to be polled next
 */
public record Frame(
        Moment moment,
        String line,
        Sketch sketch,
        Set<Sketch.Entry> changed,
        List<Eviction> evictions,
        OptionalLong wakeUp) {

    /** The error is the silence less the timeout. */
    public record Eviction(int id, long silence, long error) {
        public String verdict() {
            return error == 0 ? "on time" : Durations.format(Math.abs(error)) + (error < 0 ? " early" : " late");
        }
    }
}
