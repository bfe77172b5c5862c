package dev.idlebench.harness.cli;

import static java.util.Objects.requireNonNullElse;

import dev.idlebench.harness.catalog.Catalog;
import dev.idlebench.harness.cli.options.Converters;
import dev.idlebench.harness.cli.options.TraceOptions;
import dev.idlebench.harness.input.BadInputException;
import dev.idlebench.harness.input.Durations;
import dev.idlebench.harness.input.Sizes;
import dev.idlebench.harness.live.LivePlan;
import dev.idlebench.harness.live.LiveRun;
import dev.idlebench.harness.output.OutputDirectory;
import dev.idlebench.harness.report.StoredReport;
import dev.idlebench.harness.report.live.LiveReport;
import dev.idlebench.harness.results.live.LiveResults;
import dev.idlebench.harness.serve.ServerSpec;
import dev.idlebench.harness.trace.ImportedTrace;
import dev.idlebench.harness.traffic.OverlaySource;
import dev.idlebench.harness.traffic.RecordedSource;
import dev.idlebench.harness.traffic.TrafficSource;
import dev.idlebench.harness.traffic.WorkloadSource;
import dev.idlebench.harness.workload.Workload;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "live",
        description = "Plays traffic over real sockets in real time, and sets the evictions beside the replay's.",
        footer = {
            "  idlebench live",
            "  idlebench live --connections 1k --timeout 2s --duration 10s --strategy heap-timer,netty-wheel-timer",
            "  idlebench live --strategy wheel-bucket --timing selector,periodic,socket-timeout",
            "  idlebench live --trace traffic.csv --timeout 60s --duration 5m"
        })
final class LiveCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Option(names = "--workload", paramLabel = "NAME", description = "A workload, with any overrides. Default: chatty.")
    private @Nullable String workloadName;

    @Option(
            names = "--connections",
            paramLabel = "SIZE",
            description = "Default: 10k. A trace is overlaid to that size, and otherwise played as it is.")
    private @Nullable String connections;

    @Option(
            names = "--trace",
            paramLabel = "FILE",
            description = "Your traffic, in place of a workload. " + TraceOptions.FILE)
    private @Nullable Path trace;

    @Option(
            names = "--timeout",
            paramLabel = "TIME",
            description = "The server's one timeout. Default: the workload's or trace's own, else 60s.")
    private @Nullable String timeout;

    @Mixin
    private TraceOptions traceOptions;

    @Option(
            names = "--duration",
            paramLabel = "TIME",
            description = "How long each server runs. Longer traffic is cut. Default: 30s.")
    private String duration = "30s";

    @Option(
            names = "--strategy",
            paramLabel = "LIST",
            description = "Strategies that 'list' names, idle-connections among them. Default: the tuned ones.")
    private @Nullable String strategies;

    @Option(
            names = "--timing",
            paramLabel = "LIST",
            description = "selector, periodic, or socket-timeout, which uses no strategy. Default: selector.")
    private String timings = "selector";

    @Option(names = "--tick", paramLabel = "TIME", description = "From 1us to 1h. Default: 100ms.")
    private String tick = "100ms";

    @Option(names = "--seed", paramLabel = "N", description = "Seeds the workload. Default: 1.")
    private long seed = 1;

    @Option(names = "--plugin", paramLabel = "JAR", description = "Adds the strategies of a jar. May be repeated.")
    private List<Path> plugins = new ArrayList<>();

    @Option(names = "--out", paramLabel = "DIR", description = "Where the report goes. Default: idlebench-report/live.")
    private Path out = Path.of("idlebench-report", "live");

    @Override
    public Integer call() throws IOException, InterruptedException {
        PrintWriter err = spec.commandLine().getErr();
        List<ServerSpec> servers = ServerSpec.grid(
                Catalog.load(plugins),
                strategies == null ? List.of() : Converters.items("--strategy", strategies),
                Converters.parseList("--timing", timings, ServerSpec::timing));
        long durationNanos = Converters.parse("--duration", duration, Durations::parse);
        long tickNanos = Converters.parse("--tick", tick, Converters::tick);
        LiveReport report = new LiveReport();
        try (OutputDirectory directory = OutputDirectory.open(out, report.claim())) {
            LivePlan plan = LivePlan.of(source(err), durationNanos, tickNanos, seed, servers, plugins);
            LiveResults results = new LiveRun(plan, err).measure(Converters.commandLine(spec));
            spec.commandLine().getOut().append(report.terminal(results)).flush();
            report.write(results, directory).forEach(err::println);
        }
        err.println("Report: " + out.resolve(StoredReport.PAGE));
        return 0;
    }

    private TrafficSource source(PrintWriter err) {
        OptionalLong nanos = timeout == null
                ? OptionalLong.empty()
                : OptionalLong.of(Converters.parse("--timeout", timeout, Durations::parse));
        int size = Converters.parse("--connections", requireNonNullElse(connections, "10k"), Sizes::parse);
        if (trace == null) {
            Workload workload = Workload.parse(requireNonNullElse(workloadName, "chatty"));
            return new WorkloadSource(nanos.isPresent() ? workload.withTimeout(nanos.getAsLong()) : workload, size);
        }
        if (workloadName != null) {
            throw new BadInputException("--trace: takes the place of --workload; leave one of them out");
        }
        ImportedTrace read = traceOptions.read(trace, nanos, err);
        String name = String.valueOf(trace.getFileName());
        return connections == null
                ? new RecordedSource(name, read.trace(), read.notes())
                : new OverlaySource(name, read, size);
    }
}
