package dev.idlebench.harness.traffic;

import dev.idlebench.harness.input.Messages;
import dev.idlebench.harness.replay.CompiledTrace;
import dev.idlebench.harness.results.TrafficSummary;
import dev.idlebench.harness.trace.Trace;
import java.util.List;

/** Traffic of one size, which is made only when its turn comes. */
public interface TrafficSource {
    /** The name in reports. */
    String name();

    String description();

    /** About how many connections are held at once. */
    int connections();

    /** About how many events the trace has, without making it. */
    long estimatedEvents();

    /** The nanoseconds at the start that are not timed. */
    long leadIn();

    /** What a reader of the report must know. */
    List<String> notes();

    /** Differs between any two sources that give different traces for one seed. */
    String identity();

    Trace trace(long seed);

    /** The name and size, for messages. */
    default String label() {
        return Messages.printable(name()) + " at " + Messages.count(connections(), "connection");
    }

    default TrafficSummary describe(CompiledTrace compiled, long typicalTimeout) {
        return new TrafficSummary(
                name(),
                description(),
                connections(),
                compiled.events(),
                compiled.timedEvents(),
                compiled.end(),
                typicalTimeout,
                notes());
    }
}
