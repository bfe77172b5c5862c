package dev.idlebench.harness.cli.options;

import dev.idlebench.harness.cli.options.Converters.ToDuration;
import dev.idlebench.harness.input.Sizes;
import dev.idlebench.harness.trace.ImportedTrace;
import dev.idlebench.harness.traffic.OverlaySource;
import dev.idlebench.harness.traffic.RecordedSource;
import dev.idlebench.harness.traffic.TrafficSource;
import dev.idlebench.harness.traffic.WorkloadSource;
import dev.idlebench.harness.workload.Workload;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that {@code compare} and {@code live} share in choosing their traffic. */
public final class TrafficOptions {
    public static final String DEFAULT_SIZE = "10k";

    @Option(
            names = "--trace",
            paramLabel = "FILE",
            description = "Your traffic, in place of the default --workload. " + TraceOptions.FILE)
    private @Nullable Path trace;

    @Option(
            names = "--timeout",
            paramLabel = "TIME",
            converter = ToDuration.class,
            description = "One timeout for every connection. Default: the workload's or trace's own, else 60s.")
    private @Nullable Long timeout;

    @Mixin
    private TraceOptions traceOptions;

    public boolean hasTrace() {
        return trace != null;
    }

    /** Each workload, then the trace, at each size. Without sizes a trace stays as it was recorded. */
    public List<TrafficSource> sources(List<String> workloads, List<Integer> sizes, PrintWriter err) {
        List<TrafficSource> sources = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (String text : workloads) {
            Workload workload = Workload.parse(text);
            if (seen.add(workload.name())) {
                for (int size : sizes.isEmpty() ? List.of(Sizes.parse(DEFAULT_SIZE)) : sizes) {
                    sources.add(new WorkloadSource(timeout == null ? workload : workload.withTimeout(timeout), size));
                }
            }
        }
        if (trace != null) {
            ImportedTrace read = traceOptions.read(trace, timeout, err);
            String name = String.valueOf(trace.getFileName());
            if (sizes.isEmpty()) {
                sources.add(new RecordedSource(name, read.trace(), read.notes()));
            }
            sizes.forEach(size -> sources.add(new OverlaySource(name, read, size)));
        }
        return sources;
    }
}
