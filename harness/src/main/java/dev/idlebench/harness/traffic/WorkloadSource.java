package dev.idlebench.harness.traffic;

import dev.idlebench.harness.trace.Trace;
import dev.idlebench.harness.workload.Workload;
import java.util.List;

/** A workload at one size. */
public record WorkloadSource(Workload workload, int connections) implements TrafficSource {
    @Override
    public String name() {
        return workload.name();
    }

    @Override
    public String description() {
        return workload.description();
    }

    @Override
    public long estimatedEvents() {
        return workload.estimatedEvents(connections);
    }

    @Override
    public long leadIn() {
        return workload.leadIn();
    }

    @Override
    public List<String> notes() {
        return List.of();
    }

    @Override
    public String identity() {
        return name() + workload.parameters() + connections;
    }

    @Override
    public Trace trace(long seed) {
        return workload.generate(connections, seed);
    }
}
