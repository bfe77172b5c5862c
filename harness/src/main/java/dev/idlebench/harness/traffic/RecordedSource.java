package dev.idlebench.harness.traffic;

import dev.idlebench.harness.input.Durations;
import dev.idlebench.harness.replay.TraceCompiler;
import dev.idlebench.harness.trace.Trace;
import java.util.List;

/** A user's trace as it was recorded, timed whole. Its size is the most connections that it holds at once. */
public record RecordedSource(String name, Trace recording, int connections, List<String> notes)
        implements TrafficSource {
    public RecordedSource(String name, Trace recording, List<String> notes) {
        this(name, recording, TraceCompiler.peakHeld(recording), notes);
    }

    @Override
    public String description() {
        return "recorded traffic, " + (recording.hasOneTimeout() ? "timeout " : "median timeout ")
                + Durations.format(TraceCompiler.typicalTimeout(recording))
                + "; its size is the most connections that it holds at once";
    }

    @Override
    public long estimatedEvents() {
        return recording.size();
    }

    @Override
    public long leadIn() {
        return 0;
    }

    @Override
    public String identity() {
        return name + recording.checksum();
    }

    @Override
    public Trace trace(long seed) {
        return recording;
    }
}
