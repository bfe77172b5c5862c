package dev.idlebench.harness.live;

import dev.idlebench.harness.input.BadInputException;
import dev.idlebench.harness.input.Durations;
import dev.idlebench.harness.input.Messages;
import dev.idlebench.harness.process.JvmArgs;
import dev.idlebench.harness.process.MemoryBudget;
import dev.idlebench.harness.replay.TraceCompiler;
import dev.idlebench.harness.results.TrafficSummary;
import dev.idlebench.harness.serve.ServerSpec;
import dev.idlebench.harness.trace.Trace;
import dev.idlebench.harness.traffic.RecordedSource;
import dev.idlebench.harness.traffic.TrafficSource;
import dev.idlebench.spi.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * What a live run is to play, and against which servers.
 *
 * @param trace as long as each server runs
 * @param peak the most connections that a server holds if it is up to two ticks late
 */
public record LivePlan(
        Trace trace,
        TrafficSummary traffic,
        int peak,
        long tick,
        long seed,
        List<ServerSpec> specs,
        List<Path> plugins) {
    private static final long HEAP_MIB = 256;
    private static final long LONGEST = Duration.ofDays(1).toNanos();

    /** Refuses, before any server starts, traffic that cannot be played here. */
    public static LivePlan of(
            TrafficSource source, long duration, long tick, long seed, List<ServerSpec> specs, List<Path> plugins)
            throws IOException {
        if (duration > LONGEST) {
            throw new BadInputException("--duration: is out of range; give at most 24h");
        }
        SocketLimits limits = SocketLimits.here();
        boolean generated = !(source instanceof RecordedSource);
        if (generated) {
            limits.check(source.connections());
            MemoryBudget.checkTrace(source);
        }
        Trace whole = source.trace(seed);
        if (!whole.hasOneTimeout()) {
            throw new BadInputException(Messages.printable(source.name())
                    + ": has per-connection timeouts, and the server has one for all; give it with --timeout");
        }
        Trace trace = whole.first(duration);
        int peak = TraceCompiler.compile(trace, 0, timeout -> 2 * tick, seed).idCount();
        limits.check(peak);
        TrafficSummary traffic = new TrafficSummary(
                source.name(),
                source.description(),
                generated ? source.connections() : TraceCompiler.peakHeld(trace),
                trace.size(),
                trace.size(),
                duration,
                whole.timeout(0),
                notes(source, whole, trace));
        return new LivePlan(trace, traffic, peak, tick, seed, specs, plugins);
    }

    long timeout() {
        return trace.timeout(0);
    }

    Settings settings() {
        return new Settings(0, tick, timeout(), peak);
    }

    List<String> jvmArgs() {
        return new JvmArgs(List.of()).withHeap(HEAP_MIB, 0);
    }

    /** A warning if the run ends before any timeout can. */
    static Optional<String> tooShort(Trace played) {
        return played.timeout(0) < played.end()
                ? Optional.empty()
                : Optional.of("No connection can reach its timeout of " + Durations.format(played.timeout(0)) + " in "
                        + Durations.format(played.end())
                        + ": to see evictions, give a longer --duration or a shorter --timeout.");
    }

    private static List<String> notes(TrafficSource source, Trace whole, Trace played) {
        List<String> notes = new ArrayList<>(source.notes());
        String lasts = String.format(Locale.ROOT, "The traffic lasts %,.1f s", whole.end() / 1e9);
        String duration = Durations.format(played.end());
        if (whole.end() > played.end()) {
            notes.add(String.format(
                    Locale.ROOT,
                    "%s and was cut to its first %s: %,d of %s.",
                    lasts,
                    duration,
                    played.size(),
                    Messages.count(whole.size(), "event")));
        } else if (whole.end() < played.end()) {
            notes.add(lasts + "; for the rest of the " + duration + " its connections are silent.");
        }
        tooShort(played).ifPresent(notes::add);
        return notes;
    }
}
