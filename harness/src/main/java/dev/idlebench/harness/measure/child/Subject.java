package dev.idlebench.harness.measure.child;

import dev.idlebench.harness.catalog.Catalog;
import dev.idlebench.harness.replay.Driver;
import dev.idlebench.harness.replay.Replay;
import dev.idlebench.harness.replay.Script;
import dev.idlebench.harness.replay.ScriptFile;
import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Strategy;
import java.io.IOException;
import java.nio.file.Path;

/** A job once it is loaded: the strategy under measurement, and what it replays. */
record Subject(Strategy strategy, Script script, Driver driver, long tick) {
    static Subject load(Job job) throws IOException {
        return new Subject(strategyOf(job), ScriptFile.read(Path.of(job.script())), job.driver(), job.tick());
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
        return strategy.create(script.settings(tick));
    }

    Replay replay(Evictor evictor) {
        return new Replay(script, evictor, driver, tick);
    }
}
