package dev.idlebench.harness.trace;

import dev.idlebench.harness.input.Durations;
import dev.idlebench.harness.input.Messages;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;

/** The silences of a whole trace that are so long, for its rate of events, that nothing can have been recording. */
public final class Lulls {
    /** Fewer events show no rate. */
    private static final int FEWEST_EVENTS = 30;
    /** A shorter one may be a reader's pause, or a step of a coarse clock. */
    private static final long SHORTEST = 60_000_000_000L;

    private static final int MOST_LULLS = 10;
    private static final int TIMES_THE_MEAN = 30;
    private static final int TIMES_AN_ORDINARY_SILENCE = 10;

    private record Lull(long from, long to) {
        long length() {
            return to - from;
        }

        boolean isLike(Lull other) {
            return Math.abs(length() - other.length()) < length() / 5;
        }
    }

    private final List<Lull> longestFirst = new ArrayList<>();

    /**
     * A lull dwarfs the mean time between events. Traffic comes in bursts and slows at night, so it must also dwarf all
     * but the few longest silences, and not recur as the silence between rounds of pings does.
     */
    public Lulls(Trace trace) {
        if (trace.size() < FEWEST_EVENTS) {
            return;
        }
        List<Lull> longest = longestSilences(trace, Math.min(MOST_LULLS, trace.size() / 10) + 1);
        long ordinary = longest.get(longest.size() - 1).length();
        List<Lull> rare = longest.stream()
                .filter(silence -> silence.length() > SHORTEST)
                .filter(silence -> silence.length() / TIMES_AN_ORDINARY_SILENCE > ordinary)
                .filter(silence -> longest.stream().filter(silence::isLike).count() < 3)
                .toList();
        long left = trace.end() - rare.stream().mapToLong(Lull::length).sum();
        rare.stream()
                .filter(silence -> left > 0 && silence.length() / TIMES_THE_MEAN > left / trace.size())
                .forEach(longestFirst::add);
    }

    private static List<Lull> longestSilences(Trace trace, int count) {
        Comparator<Lull> byLength = Comparator.comparingLong(Lull::length);
        Queue<Lull> longest = new PriorityQueue<>(byLength);
        long least = -1;
        for (int event = 1; event < trace.size(); event++) {
            if (trace.time(event) - trace.time(event - 1) > least) {
                longest.add(new Lull(trace.time(event - 1), trace.time(event)));
                least = longest.size() > count ? longest.remove().length() : least;
            }
        }
        return longest.stream().sorted(byLength.reversed()).toList();
    }

    /** The time between two instants, less the lulls. */
    public long outside(long from, long to) {
        long nanos = to - from;
        for (Lull lull : longestFirst) {
            nanos -= Math.max(0, Math.min(to, lull.to()) - Math.max(from, lull.from()));
        }
        return nanos;
    }

    public Optional<String> note() {
        long total = longestFirst.stream().mapToLong(Lull::length).sum();
        return longestFirst.stream()
                .findFirst()
                .map(longest -> "The whole trace is silent for " + Durations.format(total) + ", in "
                        + Messages.count(longestFirst.size(), "lull") + ", the longest from "
                        + Durations.format(longest.from()) + " on; look for a stray row or a jump of the clock."
                        + " The timeouts command leaves lulls out of the span and the means.");
    }
}
