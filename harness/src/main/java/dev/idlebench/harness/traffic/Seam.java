package dev.idlebench.harness.traffic;

import dev.idlebench.harness.trace.EventBuffer;
import dev.idlebench.harness.trace.EventKind;
import dev.idlebench.harness.trace.Trace;
import java.util.stream.IntStream;

/** Where a recording ends and an {@link Overlay} starts it again. */
final class Seam {
    private Seam() {}

    /** Closes the connections that are still held at the end. Left alone, each would be a made-up eviction. */
    static Trace closed(Trace recording) {
        int[] lastEvent = new int[recording.connectionCount()];
        for (int event = 0; event < recording.size(); event++) {
            lastEvent[recording.connection(event)] = event;
        }
        int[] held = IntStream.of(lastEvent)
                .filter(event -> recording.kind(event) != EventKind.CLOSE
                        && recording.end() - recording.time(event) < recording.timeout(event))
                .toArray();
        EventBuffer events = new EventBuffer(recording.size() + held.length, recording.timeout(0));
        int size = 0;
        for (; size < recording.size(); size++) {
            events.set(
                    size,
                    recording.time(size),
                    recording.connection(size),
                    recording.kind(size),
                    recording.timeout(size));
        }
        for (int event : held) {
            events.set(size++, recording.end(), recording.connection(event), EventKind.CLOSE, recording.timeout(event));
        }
        return events.toTrace(size, recording.connectionCount(), recording.end());
    }
}
