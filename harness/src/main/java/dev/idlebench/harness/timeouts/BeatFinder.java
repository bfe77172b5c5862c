package dev.idlebench.harness.timeouts;

import dev.idlebench.harness.results.timeouts.Heartbeat;
import dev.idlebench.harness.results.timeouts.TraceProfile;
import dev.idlebench.harness.results.timeouts.TraceProfile.Peak;
import dev.idlebench.harness.trace.EventKind;
import dev.idlebench.harness.trace.Trace;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the heartbeats of a trace, and the clients that keep each. A peak in the gaps is not enough: missed pings make
 * one at twice the beat, and only their clients tell them from a slower heartbeat.
 */
final class BeatFinder {
    /** A client keeps a beat if it has this many gaps on it, and no more that are longer. */
    private static final int FEWEST_BEATS = 3;
    /** The clients of a heartbeat make at least one in so many of its peak's gaps. */
    private static final int GAPS_TO_A_BEAT = 10;
    /** Up to this many of its beats, a client's silence is missed pings. Beyond, the quick beat is a burst. */
    private static final int LONGEST_MISS = 5;

    private static final int FEWEST_MISSES = 3;

    private final Trace trace;
    private final long resolution;
    private final List<Peak> crowded;
    /** From the shortest beat to the longest. No client keeps two. */
    private final Map<Peak, BitSet> clients = new LinkedHashMap<>();

    BeatFinder(Trace trace, Silences gaps, long resolution, long recorded) {
        this.trace = trace;
        this.resolution = resolution;
        crowded = PeakFinder.ofHeartbeats(gaps, resolution);
        Stream<Peak> hidden = PeakFinder.ofHeartbeats(new Silences(this::forEachSteadyPause), resolution).stream()
                .filter(peak -> crowded.stream().noneMatch(peak::overlaps));
        Stream.concat(crowded.stream(), hidden)
                .sorted(Comparator.comparingLong(Peak::medianNanos))
                .forEachOrdered(peak -> claim(peak, recorded));
        clients.entrySet().removeIf(beat -> !isKept(beat.getKey(), beat.getValue()));
    }

    List<Peak> peaks() {
        return Stream.concat(crowded.stream(), clients.keySet().stream())
                .distinct()
                .toList();
    }

    List<Heartbeat> heartbeats() {
        List<Heartbeat> heartbeats = new ArrayList<>();
        clients.forEach((peak, keepers) -> heartbeats.add(describe(peak, keepers)));
        return heartbeats;
    }

    /** How often the clients of a heartbeat reconnect. */
    long reconnects(Heartbeat heartbeat, long timeout) {
        return count(Objects.requireNonNull(clients.get(heartbeat.peak())), timeout, Long.MAX_VALUE);
    }

    /** The gaps of the clients that keep no heartbeat. */
    Silences otherGaps() {
        BitSet keepers = new BitSet();
        clients.values().forEach(keepers::or);
        return new Silences(visitor -> forEachGap((client, gap) -> {
            if (!keepers.get(client)) {
                visitor.visit(client, gap);
            }
        }));
    }

    /** The pauses that repeat the two before them. Among these a few pollers stand out from any crowd. */
    private void forEachSteadyPause(Silences.Visitor visitor) {
        long[] previous = new long[trace.connectionCount()];
        boolean[] repeated = new boolean[trace.connectionCount()];
        forEachGap((client, gap) -> {
            if (gap > TraceProfile.PAUSE_NANOS) {
                boolean repeats = Math.abs(gap - previous[client]) <= Math.max(resolution, gap / 10);
                if (repeats && repeated[client]) {
                    visitor.visit(client, gap);
                }
                repeated[client] = repeats;
                previous[client] = gap;
            }
        });
    }

    private void claim(Peak peak, long recorded) {
        int[] beats = new int[trace.connectionCount()];
        int[] longer = new int[trace.connectionCount()];
        forEachGap((client, gap) -> {
            beats[client] += peak.holds(gap) ? 1 : 0;
            longer[client] += gap > peak.toNanos() ? 1 : 0;
        });
        // A short trace has no room for many beats.
        long fewest = Math.max(1, Math.min(FEWEST_BEATS, recorded / peak.medianNanos() - 1));
        BitSet keepers = new BitSet();
        IntStream.range(0, beats.length)
                .filter(client -> beats[client] >= Math.max(fewest, longer[client]))
                .forEach(keepers::set);
        clients.forEach((quicker, taken) -> {
            if (quicker.toNanos() > peak.medianNanos() / LONGEST_MISS) {
                keepers.andNot(taken);
            }
        });
        if (isKept(peak, keepers)) {
            clients.values().forEach(taken -> taken.andNot(keepers));
            clients.put(peak, keepers);
        }
    }

    private boolean isKept(Peak peak, BitSet keepers) {
        return count(keepers, peak.fromNanos() - 1, peak.toNanos())
                >= Math.max(PeakFinder.FEWEST, peak.count() / GAPS_TO_A_BEAT);
    }

    private Heartbeat describe(Peak peak, BitSet keepers) {
        long messages = IntStream.range(0, trace.size())
                .filter(event -> trace.kind(event) == EventKind.DATA && keepers.get(trace.connection(event)))
                .count();
        Optional<Peak> missed = missedPings(peak, keepers);
        BitSet missing = new BitSet();
        missed.ifPresent(gaps -> forEachGap((client, gap) -> {
            if (keepers.get(client) && gaps.holds(gap)) {
                missing.set(client);
            }
        }));
        long pastOneBeat = DefaultTimeouts.past(peak, 1);
        return new Heartbeat(
                peak,
                keepers.cardinality(),
                messages,
                missed,
                missing.cardinality(),
                pastOneBeat,
                missed.isPresent() ? DefaultTimeouts.past(peak, 2) : pastOneBeat);
    }

    /** Gaps of two beats must outnumber the slightly longer ones, or they are clients that sleep for a while. */
    private Optional<Peak> missedPings(Peak beat, BitSet keepers) {
        long from = Math.max(beat.toNanos() + 1, 2 * beat.fromNanos());
        long to = 2 * beat.toNanos();
        long misses = count(keepers, from - 1, to);
        return misses >= Math.max(FEWEST_MISSES, PeakFinder.PROMINENCE * count(keepers, to, to + (to - from)))
                ? Optional.of(new Peak(2 * beat.medianNanos(), from, to, misses))
                : Optional.empty();
    }

    /** Counts some clients' gaps above {@code from}, up to and including {@code to}. */
    private long count(BitSet some, long from, long to) {
        long[] count = {0};
        forEachGap((client, gap) -> count[0] += from < gap && gap <= to && some.get(client) ? 1 : 0);
        return count[0];
    }

    private void forEachGap(Silences.Visitor visitor) {
        Silences.forEachBefore(EventKind.DATA, trace, visitor);
    }
}
