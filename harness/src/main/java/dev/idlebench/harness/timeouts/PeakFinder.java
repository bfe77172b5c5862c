package dev.idlebench.harness.timeouts;

import dev.idlebench.harness.results.timeouts.TraceProfile.Peak;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Finds the lengths that silences crowd round, as they do when a timer ends them. */
final class PeakFinder {
    /** Fewer silences than this could crowd by chance. */
    static final int FEWEST = 10;

    private static final long SHORTEST = 500_000_000;
    private static final double STEP = 1.01;
    /** A peak holds this many times as much as the window of equal width on either side. */
    static final int PROMINENCE = 4;
    /** It also holds this share of all silences of over half its length, or no timeout would notice it. */
    private static final double LEAST_SHARE = 0.05;

    private PeakFinder() {}

    /** A server's timer is steady, or nearly so, and so is a poller's. */
    static List<Peak> ofTimers(Silences silences, long resolution) {
        return of(silences, resolution, List.of(0.05, 0.15));
    }

    /** Clients may spread their beats widely, on purpose. */
    static List<Peak> ofHeartbeats(Silences silences, long resolution) {
        return of(silences, resolution, List.of(0.05, 0.15, 0.3));
    }

    /** Returns the peaks from the shortest to the longest, trying windows that reach ever further to either side. */
    private static List<Peak> of(Silences silences, long resolution, List<Double> reaches) {
        List<Peak> found = new ArrayList<>();
        for (double reach : reaches) {
            List<Peak> candidates = new ArrayList<>();
            double last = STEP * (double) silences.longest();
            for (double centre = (double) Math.max(SHORTEST, 3 * resolution); centre <= last; centre *= STEP) {
                at(silences, (long) centre, Math.max(resolution, (long) (reach * centre)))
                        .ifPresent(candidates::add);
            }
            candidates.sort(Comparator.comparingLong(Peak::count).reversed());
            for (Peak peak : candidates) {
                if (found.stream().noneMatch(peak::overlaps)) {
                    found.add(peak);
                }
            }
        }
        found.sort(Comparator.comparingLong(Peak::medianNanos));
        return found;
    }

    private static Optional<Peak> at(Silences silences, long centre, long reach) {
        long from = centre - reach;
        long to = centre + reach;
        long count = silences.countBetween(from, to);
        long beside =
                Math.max(silences.countBetween(from - 2 * reach, from), silences.countBetween(to, to + 2 * reach));
        if (count < FEWEST
                || count < PROMINENCE * beside
                || (double) count < LEAST_SHARE * silences.countOver(centre / 2)) {
            return Optional.empty();
        }
        long median = silences.get(silences.countUpTo(from) + (int) count / 2);
        return Optional.of(new Peak(median, median - reach, median + reach, count));
    }
}
