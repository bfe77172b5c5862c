package dev.idlebench.harness.compare;

import static java.util.Objects.requireNonNull;

import dev.idlebench.harness.replay.CompiledTrace;
import dev.idlebench.harness.replay.CompiledTraceFile;
import dev.idlebench.harness.replay.TraceCompiler;
import dev.idlebench.harness.trace.Trace;
import dev.idlebench.spi.Accuracy;
import dev.idlebench.spi.support.Deadlines;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * A group's traffic as files for the child JVMs. An id is free again only once the strategy must have evicted it. So
 * all that are at most a tick late share one file, and a later one gets its own, where it changes no other's ids.
 */
final class GroupTraces {
    private final GroupPlan group;
    private final long seed;
    private final Path directory;
    private final Map<Accuracy, Path> files = new HashMap<>();

    GroupTraces(GroupPlan group, long seed, Path directory) {
        this.group = group;
        this.seed = seed;
        this.directory = directory;
    }

    /** The lateness that the shared ids allow. */
    Accuracy usual() {
        return new Accuracy(0, group.tick());
    }

    /** Writes the shared file. */
    CompiledTrace share(Trace trace) throws IOException {
        return write(trace, usual());
    }

    /** The file whose ids allow this lateness. The trace is made again, since the children needed its memory. */
    Path allowing(Accuracy lateness) throws IOException {
        if (!files.containsKey(lateness)) {
            write(group.source().trace(seed), lateness);
            System.gc();
        }
        return requireNonNull(files.get(lateness));
    }

    private CompiledTrace write(Trace trace, Accuracy lateness) throws IOException {
        CompiledTrace compiled = TraceCompiler.compile(
                trace,
                group.source().leadIn(),
                timeout -> Deadlines.after(group.tick(), lateness.lateFor(timeout)),
                seed);
        Path file = directory.resolve("trace-" + files.size());
        CompiledTraceFile.write(compiled, file);
        files.put(lateness, file);
        return compiled;
    }
}
