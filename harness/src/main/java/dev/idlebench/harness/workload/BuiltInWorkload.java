package dev.idlebench.harness.workload;

import static dev.idlebench.harness.input.Durations.format;

import java.util.List;
import java.util.function.Function;
import java.util.stream.LongStream;

/** A built-in workload: its name, its default parameters, and the traffic that they stand for. */
record BuiltInWorkload(String name, String defaults, Function<WorkloadParameters, TrafficModel> model) {
    static final List<BuiltInWorkload> ALL = List.of(
            new BuiltInWorkload("chatty", "gap=500ms last=1% silent=50% timeout=8s", BuiltInWorkload::exponential),
            new BuiltInWorkload(
                    "heartbeat", "period=30s jitter=2% last=3% silent=50% timeout=45s", BuiltInWorkload::heartbeat),
            new BuiltInWorkload("churn", "gap=500ms last=30% silent=2% timeout=8s", BuiltInWorkload::exponential),
            new BuiltInWorkload(
                    "mixed",
                    "shortest=5s longest=120s jitter=2% last=3% silent=50% timeout=1.5x",
                    BuiltInWorkload::mixed),
            new BuiltInWorkload("web", "mu=2.05 sigma=1.78 last=10% silent=100% timeout=60s", BuiltInWorkload::web),
            new BuiltInWorkload("storm", "ramp=1s period=1s until=16s end=32s timeout=8s", BuiltInWorkload::storm));

    private static final long SECOND = 1_000_000_000;

    private static TrafficModel exponential(WorkloadParameters given) {
        long gap = given.gap("gap");
        return steady("exponential gaps, mean " + format(gap), new GapDistribution.Exponential(gap / 1e3), given);
    }

    private static TrafficModel heartbeat(WorkloadParameters given) {
        long period = given.gap("period");
        return steady("a ping every " + format(period) + " +/- " + given.text("jitter"), pings(period, given), given);
    }

    private static TrafficModel web(WorkloadParameters given) {
        GapDistribution gaps = new GapDistribution.LogNormal(
                given.number("mu", -9, 12) + StrictMath.log(1e6), given.number("sigma", 0.01, 3));
        String text =
                "log-normal gaps (mu %s, sigma %s in ln seconds)".formatted(given.text("mu"), given.text("sigma"));
        return steady(text, gaps, given);
    }

    /** Its timeout is a multiple of each connection's period, such as {@code 1.5x}, or one duration for all. */
    private static TrafficModel mixed(WorkloadParameters given) {
        long shortest = wholeSeconds("shortest", given);
        long longest = wholeSeconds("longest", given);
        if (shortest > longest) {
            throw given.bad("shortest", "is above longest, " + longest + " s; lower it or raise longest");
        }
        String timeout = given.text("timeout");
        boolean relative = timeout.endsWith("x");
        String multiple = timeout.replaceFirst("x$", "");
        double factor = relative ? given.with("timeout", multiple).number("timeout", 0.1, 100) : 0;
        List<ClientKind> kinds = LongStream.rangeClosed(shortest, longest)
                .map(seconds -> seconds * SECOND)
                .mapToObj(period -> client(
                        pings(period, given), relative ? Math.round(factor * period) : given.nanos("timeout"), given))
                .toList();
        String text = "each connection pings at its own period of %s to %s s +/- %s"
                .formatted(shortest, longest, given.text("jitter"));
        return new SteadyModel(
                summary(text, given, relative ? multiple + " periods" : format(given.nanos("timeout"))), kinds);
    }

    private static TrafficModel storm(WorkloadParameters given) {
        return new StormModel(
                given.gap("ramp"), given.gap("period"), given.gap("until"), given.gap("end"), given.nanos("timeout"));
    }

    private static TrafficModel steady(String text, GapDistribution gaps, WorkloadParameters given) {
        long timeout = given.nanos("timeout");
        return new SteadyModel(summary(text, given, format(timeout)), List.of(client(gaps, timeout, given)));
    }

    private static ClientKind client(GapDistribution gaps, long timeout, WorkloadParameters given) {
        return new ClientKind(gaps, timeout, given.share("last"), given.share("silent"));
    }

    private static GapDistribution pings(long period, WorkloadParameters given) {
        return new GapDistribution.Periodic(period / 1e3, given.share("jitter"));
    }

    private static String summary(String gaps, WorkloadParameters given, String timeout) {
        return "%s; %s of messages are a connection's last, and %s of those end in silence; timeout %s"
                .formatted(gaps, given.text("last"), given.text("silent"), timeout);
    }

    private static long wholeSeconds(String name, WorkloadParameters given) {
        long nanos = given.nanos(name);
        if (nanos % SECOND != 0 || nanos > 3_600 * SECOND) {
            throw given.bad(name, "is not a period that can be used; give whole seconds from 1s to 1h");
        }
        return nanos / SECOND;
    }
}
