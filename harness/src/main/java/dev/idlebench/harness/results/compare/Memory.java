package dev.idlebench.harness.results.compare;

import java.io.Serializable;

/** What an evictor retained when it tracked the most connections. */
public record Memory(long retainedBytes, int connections) implements Serializable {
    public double bytesPerConnection() {
        return (double) retainedBytes / Math.max(1, connections);
    }
}
