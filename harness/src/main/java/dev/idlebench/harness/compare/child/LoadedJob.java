package dev.idlebench.harness.compare.child;

import dev.idlebench.harness.catalog.Catalog;
import dev.idlebench.harness.catalog.Floor;
import dev.idlebench.harness.replay.CompiledTrace;
import dev.idlebench.harness.replay.CompiledTraceFile;
import dev.idlebench.harness.replay.Driver;
import dev.idlebench.harness.replay.Replay;
import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Strategy;
import java.io.IOException;
import java.nio.file.Path;

/** A job once it is loaded: the strategy under measurement, and what it replays. */
record LoadedJob(Strategy strategy, CompiledTrace trace, Driver driver, long tick) {
    static LoadedJob load(Job job) throws IOException {
        return new LoadedJob(
                strategyOf(job), CompiledTraceFile.read(Path.of(job.traceFile())), job.driver(), job.tick());
    }

    private static Strategy strategyOf(Job job) {
        if (job.strategy().equals(Catalog.CONTROL)) {
            return new Floor(job.inObjects());
        }
        Catalog catalog = Catalog.load(job.plugins().stream().map(Path::of).toList());
        return (job.inObjects() ? catalog.inObjects() : catalog).find(job.strategy());
    }

    boolean isControl() {
        return strategy instanceof Floor;
    }

    Evictor newEvictor() {
        return strategy.create(trace.settings(tick));
    }

    Replay replay(Evictor evictor) {
        return new Replay(trace, evictor, driver, tick);
    }
}
