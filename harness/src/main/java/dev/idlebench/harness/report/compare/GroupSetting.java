package dev.idlebench.harness.report.compare;

import dev.idlebench.harness.input.Durations;
import dev.idlebench.harness.report.page.Numbers;

/** What tells one workload's groups apart. */
record GroupSetting(int connections, String driver, long tickNanos, boolean inObjects) {
    String label() {
        return size() + ", " + timing();
    }

    String size() {
        return Numbers.count(connections)
                + (connections == 1 ? " connection" : " connections")
                + (inObjects ? " in objects" : "");
    }

    String timing() {
        return driver + " driver, " + tick() + " tick";
    }

    String tick() {
        return Durations.format(tickNanos).replace("us", "µs");
    }
}
