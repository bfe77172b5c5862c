package dev.idlebench.harness.compare;

import static dev.idlebench.harness.replay.Driver.DEADLINE;
import static dev.idlebench.harness.replay.Driver.PERIODIC;

import dev.idlebench.harness.replay.Driver;
import dev.idlebench.harness.traffic.TrafficSource;
import dev.idlebench.harness.traffic.WorkloadSource;
import dev.idlebench.harness.workload.Workload;
import dev.idlebench.spi.Kind;
import dev.idlebench.spi.Strategy;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The cells of {@code --preset full}: everyone where that is affordable, and the front runners elsewhere. */
public final class FullPreset {
    public static final int FORKS = 5;

    private static final long MS = 1_000_000;
    private static final List<Workload> ALL = Workload.all();
    private static final List<Workload> SWEPT = workloads("chatty", "heartbeat");

    private final List<Strategy> strategies;
    private final List<Strategy> plugged;
    private final List<GroupPlan> groups = new ArrayList<>();

    private FullPreset(List<Strategy> strategies, List<Strategy> plugged) {
        this.strategies = strategies;
        this.plugged = plugged;
    }

    /** Plans the survey for these strategies. Those that come from a plugin are in every group. */
    public static List<GroupPlan> full(List<Strategy> strategies, List<Strategy> plugged) {
        FullPreset preset = new FullPreset(strategies, plugged);
        Predicate<Strategy> everyone = strategy -> true;
        Predicate<Strategy> frontRunners = kind(Kind.TUNED).or(named("agrona", "scan"));
        Predicate<Strategy> ticking = named("wheel-bucket-classic", "wheel-bucket", "wheel-hashed", "agrona", "scan");

        preset.add(ALL, 100_000, PERIODIC, 100, everyone);
        preset.add(
                workloads("chatty", "heartbeat", "churn", "storm"),
                1_000_000,
                PERIODIC,
                100,
                frontRunners.or(named("kafka")));
        preset.add(workloads("mixed", "web"), 1_000_000, PERIODIC, 100, frontRunners);
        for (int connections : new int[] {1_000, 10_000}) {
            preset.add(SWEPT, connections, PERIODIC, 100, frontRunners.or(kind(Kind.CLASSIC)));
        }
        preset.add(SWEPT, 10_000, DEADLINE, 100, frontRunners);
        preset.add(SWEPT, 10_000, PERIODIC, 1, ticking);
        preset.add(SWEPT, 10_000, PERIODIC, 10, ticking);
        // At this tick chatty is muduo's own wheel of 8 buckets, which its author weighed against a list.
        preset.add(SWEPT, 10_000, PERIODIC, 1_000, ticking.or(named("sorted-list-classic")));
        return preset.groups;
    }

    private static List<Workload> workloads(String... names) {
        return Stream.of(names).map(Workload::parse).toList();
    }

    private static Predicate<Strategy> kind(Kind kind) {
        return strategy -> strategy.kind() == kind;
    }

    private static Predicate<Strategy> named(String... names) {
        return strategy -> List.of(names).contains(strategy.name());
    }

    private void add(
            List<Workload> workloads, int connections, Driver driver, int tickMillis, Predicate<Strategy> runs) {
        List<Strategy> chosen =
                strategies.stream().filter(runs.or(plugged::contains)).toList();
        for (Workload workload : chosen.isEmpty() ? List.<Workload>of() : workloads) {
            TrafficSource source = new WorkloadSource(workload, connections);
            groups.add(new GroupPlan(source, driver, tickMillis * MS, chosen, false, ""));
        }
    }
}
