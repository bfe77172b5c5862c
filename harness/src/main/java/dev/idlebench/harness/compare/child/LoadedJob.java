package dev.idlebench.harness.compare.child;

import static java.util.Objects.requireNonNull;

import dev.idlebench.harness.catalog.Catalog;
import dev.idlebench.harness.catalog.Floor;
import dev.idlebench.harness.replay.CompiledTrace;
import dev.idlebench.harness.replay.CompiledTraceFile;
import dev.idlebench.harness.replay.Driver;
import dev.idlebench.harness.replay.Replay;
import dev.idlebench.spi.Accuracy;
import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Strategy;
import java.io.IOException;
import java.nio.file.Path;

/** A job once it is loaded: the strategy under measurement, and what it replays. */
record LoadedJob(Strategy strategy, CompiledTrace trace, Driver driver, long tick, boolean inObjects) {
    static LoadedJob load(Job job) throws IOException {
        CompiledTrace trace = CompiledTraceFile.read(Path.of(job.traceFile()));
        Strategy strategy = Catalog.again(job.plugins(), job.strategy().name(), job.inObjects());
        return new LoadedJob(strategy, trace, job.driver(), job.tick(), job.inObjects());
    }

    boolean isControl() {
        return strategy instanceof Floor;
    }

    Accuracy accuracy() {
        return requireNonNull(strategy.accuracy(trace.settings(tick)), "no accuracy");
    }

    Evictor newEvictor() {
        return strategy.create(trace.settings(tick));
    }

    Replay replay(Evictor evictor) {
        return new Replay(trace, evictor, driver, tick);
    }

    void playLeadIn(Replay... replays) {
        for (Replay replay : replays) {
            replay.playTo(trace.firstTimed());
        }
        if (inObjects) {
            // As in a server that has run for a while, the objects are old, and none is left from an earlier replay.
            System.gc();
        }
    }
}
