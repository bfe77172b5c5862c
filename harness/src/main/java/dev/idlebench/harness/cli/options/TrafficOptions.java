package dev.idlebench.harness.cli.options;

import static java.util.Objects.requireNonNullElse;

import dev.idlebench.harness.input.Durations;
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
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of {@code compare} that choose its traffic. */
public final class TrafficOptions {
    @Option(
            names = "--workload",
            paramLabel = "LIST",
            description =
                    "Workloads, each with any overrides, as in chatty:gap=2s:last=5%%. Default: chatty,heartbeat.")
    private @Nullable String workloads;

    @Option(
            names = "--connections",
            paramLabel = "LIST",
            description =
                    "Sizes, such as 10k,1m. Default: 10k. A trace is overlaid with copies of itself to that size, and is otherwise replayed as it is.")
    private @Nullable String connections;

    @Option(
            names = "--trace",
            paramLabel = "FILE",
            description = "Your traffic, in place of the default workloads. " + TraceOptions.FILE)
    private @Nullable Path trace;

    @Option(
            names = "--timeout",
            paramLabel = "TIME",
            description = "One timeout for every connection. Default: the workload's or trace's own, else 60s.")
    private @Nullable String timeout;

    @Mixin
    private TraceOptions traceOptions;

    public List<TrafficSource> sources(PrintWriter err) {
        OptionalLong nanos = timeout == null
                ? OptionalLong.empty()
                : OptionalLong.of(Converters.parse("--timeout", timeout, Durations::parse));
        List<Integer> sizes = Converters.parseList("--connections", requireNonNullElse(connections, "10k"), Sizes::parse);
        List<TrafficSource> sources = new ArrayList<>();
        if (trace == null || workloads != null) {
            for (Workload workload : workloads(nanos)) {
                sizes.forEach(size -> sources.add(new WorkloadSource(workload, size)));
            }
        }
        if (trace != null) {
            ImportedTrace read = traceOptions.read(trace, nanos, err);
            String name = String.valueOf(trace.getFileName());
            if (connections == null) {
                sources.add(new RecordedSource(name, read.trace(), read.notes()));
            } else {
                sizes.forEach(size -> sources.add(new OverlaySource(name, read, size)));
            }
        }
        return sources;
    }

    private List<Workload> workloads(OptionalLong nanos) {
        return Converters.items("--workload", requireNonNullElse(workloads, "chatty,heartbeat")).stream()
                .map(name -> Workload.parse(name).name())
                .distinct()
                .map(Workload::parse)
                .map(workload -> nanos.isPresent() ? workload.withTimeout(nanos.getAsLong()) : workload)
                .toList();
    }
}
