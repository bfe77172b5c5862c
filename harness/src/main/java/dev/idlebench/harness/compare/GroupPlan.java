package dev.idlebench.harness.compare;

import dev.idlebench.harness.input.Durations;
import dev.idlebench.harness.replay.Driver;
import dev.idlebench.harness.traffic.TrafficSource;
import dev.idlebench.spi.Kind;
import dev.idlebench.spi.Strategy;
import java.util.ArrayList;
import java.util.List;

/** One group to measure. The control joins its strategies unasked. */
public record GroupPlan(TrafficSource source, Driver driver, long tick, List<Strategy> strategies, boolean inObjects) {
    /** A group for every combination. */
    public static List<GroupPlan> grid(
            List<? extends TrafficSource> sources,
            List<Driver> drivers,
            List<Long> ticks,
            List<Strategy> strategies,
            boolean inObjects) {
        List<GroupPlan> groups = new ArrayList<>();
        for (TrafficSource source : sources) {
            for (Driver driver : drivers) {
                ticks.forEach(tick -> groups.add(new GroupPlan(source, driver, tick, strategies, inObjects)));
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

    String identity() {
        return List.of(
                        source.identity(),
                        driver,
                        tick,
                        inObjects,
                        strategies.stream().map(Strategy::name).toList())
                .toString();
    }
}
