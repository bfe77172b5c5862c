package dev.idlebench.harness.results.live;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.idlebench.harness.results.Contender;
import dev.idlebench.harness.results.Evictions;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One strategy under one timing mode. It has either a measurement or the reason why not.
 *
 * @param reason completes "the server ..."
 */
public record LiveCell(
        Contender strategy,
        String timing,
        @JsonSetter(nulls = Nulls.SET) @Nullable String reason,
        @JsonSetter(nulls = Nulls.SET) @Nullable Measurement measurement) {
    boolean whole() {
        if (measurement == null) {
            return reason != null;
        }
        Client client = measurement.client();
        return Stream.of(client.echoPercentileNanos(), client.lagPercentileNanos())
                        .allMatch(list -> list.isEmpty() || list.size() == Evictions.PERCENTILES)
                && client.evictions().whole()
                && Stream.ofNullable(measurement.predicted()).allMatch(Evictions::whole);
    }

    /** What both ends saw, and what a replay of the same send times gives, where the timer can be replayed. */
    public record Measurement(
            Client client,
            Server server,
            @JsonSetter(nulls = Nulls.SET) @Nullable Evictions predicted) {}

    /**
     * What the client saw. Lists hold nanoseconds at percentiles 0 to 100, or nothing if there was no sample.
     *
     * @param events those that it played; fewer than the traffic's if it could not keep up
     * @param closedWrongly closed before the deadline, or in spite of a message that was sent in time
     * @param leftOpen still open a second after the latest time that the strategy allows itself
     * @param echoPercentileNanos from sending a message to reading its echo
     * @param lagPercentileNanos from an event's time in the trace to when it was played
     */
    public record Client(
            long events,
            Evictions evictions,
            long closedWrongly,
            long leftOpen,
            List<Long> echoPercentileNanos,
            List<Long> lagPercentileNanos) {}

    /**
     * What the server's JVM used while the traffic played.
     *
     * @param timerNanos spent inside the evictor, the meter's clock included, and on a timer's own thread
     * @param timerWakeups the wake-ups that found no I/O to do
     */
    public record Server(long cpuNanos, long timerNanos, long wakeups, long timerWakeups, Descriptors descriptors) {}

    /** Open descriptors before the traffic, at its end, and once the client has left. All 0 where none are counted. */
    public record Descriptors(long before, long loaded, long after) {}
}
