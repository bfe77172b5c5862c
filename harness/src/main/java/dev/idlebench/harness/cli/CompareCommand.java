package dev.idlebench.harness.cli;

import static java.util.Objects.requireNonNullElse;

import dev.idlebench.harness.catalog.Catalog;
import dev.idlebench.harness.cli.options.CommaList;
import dev.idlebench.harness.cli.options.Converters.ToDrivers;
import dev.idlebench.harness.cli.options.Converters.ToNames;
import dev.idlebench.harness.cli.options.Converters.ToSizes;
import dev.idlebench.harness.cli.options.Converters.ToTicks;
import dev.idlebench.harness.cli.options.PluginOption;
import dev.idlebench.harness.cli.options.TrafficOptions;
import dev.idlebench.harness.compare.ComparePlan;
import dev.idlebench.harness.compare.Comparison;
import dev.idlebench.harness.compare.FullPreset;
import dev.idlebench.harness.compare.GroupPlan;
import dev.idlebench.harness.input.BadInputException;
import dev.idlebench.harness.input.Names;
import dev.idlebench.harness.output.OutputDirectory;
import dev.idlebench.harness.replay.Driver;
import dev.idlebench.harness.report.StoredReport;
import dev.idlebench.harness.report.compare.CompareReport;
import dev.idlebench.harness.results.compare.CompareResults;
import dev.idlebench.harness.traffic.TrafficSource;
import dev.idlebench.spi.Strategy;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@SuppressWarnings("NullAway.Init") // picocli fills in the defaults.
@Command(
        name = "compare",
        description = "Replays traffic against every strategy, prints the verdict and writes a report.",
        footer = {
            "  idlebench compare",
            "  idlebench compare --workload churn,chatty:gap=2s --connections 10k,100k",
            "  idlebench compare --strategy wheel-bucket,heap-timer --tick 10ms,100ms,1s --driver periodic",
            "  idlebench compare --trace traffic.csv --timeout 60s",
            "  idlebench compare --trace examples/app.csv --timeout 45s --connections 100k",
            "  idlebench compare --in-objects --connections 100k",
            "  idlebench compare --plugin my.jar",
            "  idlebench compare --preset full --out results"
        })
final class CompareCommand extends Subcommand {
    private static final int DEFAULT_FORKS = 3;
    private static final int MOST_FORKS = 100;
    private static final List<String> SET_BY_PRESET =
            List.of("--workload", "--connections", "--trace", "--timeout", "--tick", "--driver", "--in-objects");

    @Option(
            names = "--workload",
            paramLabel = "LIST",
            converter = ToNames.class,
            defaultValue = "chatty,heartbeat",
            description =
                    "Workloads, each with any overrides, as in chatty:gap=2s:last=5%%. Default: ${DEFAULT-VALUE}.")
    private CommaList<String> workloads;

    @Option(
            names = "--connections",
            paramLabel = "LIST",
            converter = ToSizes.class,
            description = "Sizes, such as 10k,1m. Default: " + TrafficOptions.DEFAULT_SIZE
                    + ". A trace is overlaid with copies of itself to that size, and is otherwise replayed as it is.")
    private @Nullable CommaList<Integer> sizes;

    @Mixin
    private TrafficOptions traffic;

    @Option(
            names = "--strategy",
            paramLabel = "LIST",
            converter = ToNames.class,
            description = "Strategies, as 'list' names them. Default: all.")
    private @Nullable CommaList<String> strategies;

    @Option(
            names = "--in-objects",
            description =
                    "Races the timers as a server holds them, in 256-byte connection objects. The strategies are then, by default, idle-connections, agrona, kafka and netty.")
    private boolean inObjects;

    @Option(
            names = "--tick",
            paramLabel = "LIST",
            converter = ToTicks.class,
            defaultValue = "100ms",
            description = "Ticks, from 1us to 1h. Default: ${DEFAULT-VALUE}.")
    private CommaList<Long> ticks;

    @Option(
            names = "--driver",
            paramLabel = "LIST",
            converter = ToDrivers.class,
            defaultValue = "deadline",
            description =
                    "When to drain: 'deadline' when the strategy asks, 'periodic' every tick. Default: ${DEFAULT-VALUE}.")
    private CommaList<Driver> drivers;

    @Option(
            names = "--forks",
            paramLabel = "N",
            description = "JVMs that time each cell. Default: " + DEFAULT_FORKS
                    + ", which is indicative; use 5 or more to publish.")
    private @Nullable Integer forks;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "Seeds the workloads and the ids. Default: ${DEFAULT-VALUE}.")
    private long seed = 1;

    @Option(names = "--preset", paramLabel = "NAME", description = "'full' is the published study, with 5 forks.")
    private @Nullable String preset;

    @Mixin
    private PluginOption plugins;

    @Option(
            names = "--jvm-args",
            paramLabel = "FLAGS",
            description = "Flags for the measuring JVMs, which otherwise use G1 and a fixed, pre-touched heap.")
    private List<String> jvmArgs = new ArrayList<>();

    @Option(names = "--out", paramLabel = "DIR", description = "Where the report goes. Default: ${DEFAULT-VALUE}.")
    private Path outDir = Path.of("idlebench-report");

    @Override
    void run(PrintWriter out, PrintWriter err) throws IOException, InterruptedException {
        ComparePlan plan = plan(err);
        CompareReport report = new CompareReport();
        try (OutputDirectory directory = OutputDirectory.open(outDir, report.claim())) {
            Comparison comparison = new Comparison(plan, outDir, err);
            CompareResults results = comparison.measure(asTyped());
            out.append(report.terminal(results)).flush();
            report.write(results, directory).forEach(err::println);
            comparison.dropCheckpoint();
        }
        err.println("Report: " + outDir.resolve(StoredReport.PAGE));
    }

    private ComparePlan plan(PrintWriter err) {
        int forkCount = requireNonNullElse(forks, preset == null ? DEFAULT_FORKS : FullPreset.FORKS);
        if (forkCount < 1 || forkCount > MOST_FORKS) {
            throw new BadInputException("--forks: " + forkCount + " is out of range; give 1 to " + MOST_FORKS);
        }
        Catalog catalog = inObjects ? plugins.catalog().inObjects() : plugins.catalog();
        List<Strategy> chosen = catalog.select(CommaList.orEmpty(strategies));
        List<GroupPlan> groups = preset == null ? grid(chosen, err) : study(preset, chosen, catalog);
        List<String> flags = jvmArgs.stream()
                .flatMap(words -> Stream.of(words.split("\\s+")))
                .filter(flag -> !flag.isEmpty())
                .toList();
        return new ComparePlan(groups, forkCount, seed, flags, plugins.jars());
    }

    private List<GroupPlan> grid(List<Strategy> chosen, PrintWriter err) {
        List<String> names = traffic.hasTrace() && !isGiven("--workload") ? List.of() : workloads.items();
        List<TrafficSource> sources = traffic.sources(names, CommaList.orEmpty(sizes), err);
        return GroupPlan.grid(sources, drivers.items(), ticks.items(), chosen, inObjects);
    }

    private List<GroupPlan> study(String name, List<Strategy> chosen, Catalog catalog) {
        Names.find("preset", name, List.of("full"), known -> known);
        for (String option : SET_BY_PRESET) {
            if (isGiven(option)) {
                throw new BadInputException(option + ": --preset chooses that itself; leave one of them out");
            }
        }
        return FullPreset.full(chosen, catalog.plugged());
    }
}
