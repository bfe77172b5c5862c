package dev.idlebench.harness.compare;

import dev.idlebench.harness.catalog.Catalog;
import dev.idlebench.harness.fork.RunSetup;
import dev.idlebench.harness.input.Durations;
import dev.idlebench.harness.replay.Driver;
import dev.idlebench.harness.traffic.RecordedSource;
import dev.idlebench.harness.traffic.TrafficSource;
import dev.idlebench.harness.traffic.WorkloadSource;
import dev.idlebench.spi.Kind;
import dev.idlebench.spi.Strategy;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One group to measure. The control joins its strategies unasked.
 *
 * @param sweep the name of the parameter that was swept, or empty
 */
public record GroupPlan(
        TrafficSource source, Driver driver, long tick, List<Strategy> strategies, boolean inObjects, String sweep) {
    /** A group for every combination. */
    public static List<GroupPlan> grid(
            List<? extends TrafficSource> sources,
            List<Driver> drivers,
            List<Long> ticks,
            List<Strategy> strategies,
            boolean inObjects,
            String sweep) {
        List<GroupPlan> groups = new ArrayList<>();
        for (TrafficSource source : sources) {
            for (Driver driver : drivers) {
                ticks.forEach(tick -> groups.add(new GroupPlan(source, driver, tick, strategies, inObjects, sweep)));
            }
        }
        return groups;
    }

    /** Whether its strategies are all known to need little memory. */
    boolean isLean() {
        return !inObjects && strategies.stream().allMatch(strategy -> strategy.kind() == Kind.TUNED);
    }

    String label() {
        return source.label() + ", " + driver.label() + ", tick " + Durations.format(tick);
    }

    /** Short enough for a file's name. */
    String briefly() {
        return String.join(
                ", ",
                source.name(),
                String.valueOf(source.connections()),
                Durations.format(tick).replace(" ", ""),
                driver.label());
    }

    String identity() {
        return List.of(source.identity(), driver, tick, inObjects, sweep, names())
                .toString();
    }

    /** The options that measure just this group: those that chose it, and then the others that were typed. */
    Map<String, List<String>> options(RunSetup setup) {
        Map<String, List<String>> options = new LinkedHashMap<>();
        Map<String, List<String>> others = new LinkedHashMap<>(setup.typed());
        others.keySet().removeAll(List.of("--workload", "--connections", "--sweep", "--preset", "--prof", "--out"));
        if (source instanceof WorkloadSource) {
            options.put("--workload", List.of(source.name()));
            others.remove("--trace");
        } else if (sweep.equals("timeout")) {
            options.put("--sweep", List.of(source.name().substring(source.name().lastIndexOf(':') + 1)));
        }
        if (!(source instanceof RecordedSource)) {
            options.put("--connections", List.of(String.valueOf(source.connections())));
        }
        options.put("--strategy", names().isEmpty() ? List.of(Catalog.CONTROL) : names());
        options.put("--driver", List.of(driver.label()));
        options.put("--tick", List.of(Durations.format(tick).replace(" ", "")));
        options.put("--forks", List.of(String.valueOf(setup.forks())));
        others.forEach(options::putIfAbsent);
        return options;
    }

    private List<String> names() {
        return strategies.stream().map(Strategy::name).toList();
    }
}
