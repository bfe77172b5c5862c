package dev.idlebench.harness.compare.child;

import dev.idlebench.harness.replay.Driver;
import dev.idlebench.harness.results.Contender;
import dev.idlebench.spi.Accuracy;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;

/**
 * What a child JVM is to measure. Files are named by their paths.
 *
 * @param strategy with the accuracy that it is taken to have, which the ids of the trace allow for
 * @param copies how many replays are timed together, each on an evictor of its own
 */
public record Job(
        Contender strategy,
        List<String> plugins,
        boolean inObjects,
        String traceFile,
        Driver driver,
        long tick,
        int copies)
        implements Serializable {
    public Job of(Contender declared) {
        return new Job(declared, plugins, inObjects, traceFile, driver, tick, copies);
    }

    public Job on(Path file) {
        return new Job(strategy, plugins, inObjects, file.toString(), driver, tick, copies);
    }

    public Job times(int together) {
        return new Job(strategy, plugins, inObjects, traceFile, driver, tick, together);
    }

    /** The lateness that its ids must allow: the strategy's, and at least a tick. */
    public Accuracy lateness() {
        return new Accuracy(0, Math.max(tick, strategy.lateNanos()), strategy.lateShare());
    }
}
