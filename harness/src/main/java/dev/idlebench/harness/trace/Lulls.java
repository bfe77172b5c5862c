package dev.idlebench.harness.trace;

import dev.idlebench.harness.input.Durations;
import dev.idlebench.harness.input.Messages;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The silences of a whole trace that take so much of its span that nothing can have been recorded in them. */
public final class Lulls {
    /** Among fewer events, a silence could be that long by chance. */
    private static final int FEWEST_EVENTS = 30;
    /** A shorter one may be a step of a coarse clock. */
    private static final long SHORTEST = 10_000_000_000L;

    private record Lull(long from, long to) {
        long length() {
            return to - from;
        }
    }

    private final List<Lull> longestFirst = new ArrayList<>();

    /** A lull takes over a quarter of the span that the longer ones leave, but not all of it. */
    public Lulls(Trace trace) {
        List<Lull> silences = IntStream.range(1, trace.size() < FEWEST_EVENTS ? 0 : trace.size())
                .filter(event -> trace.time(event) - trace.time(event - 1) > SHORTEST)
                .mapToObj(event -> new Lull(trace.time(event - 1), trace.time(event)))
                .sorted(Comparator.comparingLong(Lull::length).reversed())
                .toList();
        long left = trace.end();
        for (Lull silence : silences) {
            if (silence.length() <= left / 4 || silence.length() == left) {
                break;
            }
            longestFirst.add(silence);
            left -= silence.length();
        }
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
