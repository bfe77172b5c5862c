package dev.idlebench.harness.workload;

import dev.idlebench.harness.trace.Trace;

/** The traffic behind a {@link Workload}, which documents these methods. */
interface TrafficModel {
    String description();

    long leadIn();

    double estimatedEvents(int connections);

    Trace generate(int connections, long seed);
}
