package dev.idlebench.harness.timeouts;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.idlebench.harness.results.timeouts.TimeoutStudy;
import dev.idlebench.harness.results.timeouts.TraceProfile;
import java.util.List;
import java.util.stream.LongStream;

/** Chooses round timeouts that suit a trace. */
final class DefaultTimeouts {
    private static final long SECOND = SECONDS.toNanos(1);
    private static final List<Long> RUNGS = LongStream.concat(
                    LongStream.of(1, 2, 5, 10, 20, 50, 100, 200, 500).map(MILLISECONDS::toNanos),
                    LongStream.of(1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1_800, 3_600, 7_200, 21_600, 86_400)
                            .map(SECONDS::toNanos))
            .boxed()
            .toList();

    private DefaultTimeouts() {}

    /**
     * From a second, or less for a short trace, until next to no gap is longer or the trace is too short to judge.
     * Each heartbeat adds the usual choice of one and a half beats.
     */
    static List<Long> suiting(TraceProfile profile, Silences gaps) {
        long judged = profile.recordedNanos() / TimeoutStudy.TIMEOUTS_TO_JUDGE;
        long lowest = rungFrom(Math.max(profile.resolutionNanos(), Math.min(SECOND, judged / 20)));
        long pastTheGaps = rungFrom(Math.max(10 * SECOND, gaps.perMille(999)));
        long highest = Math.max(lowest, Math.min(judged, pastTheGaps));
        LongStream pastHeartbeats = profile.heartbeats().stream()
                .mapToLong(beat -> Math.round(1.5 * (double) beat.medianNanos() / SECOND) * SECOND)
                .filter(timeout -> timeout <= judged);
        return LongStream.concat(
                        RUNGS.stream().mapToLong(rung -> rung).filter(rung -> lowest <= rung && rung <= highest),
                        pastHeartbeats)
                .boxed()
                .toList();
    }

    private static long rungFrom(long nanos) {
        return RUNGS.stream().filter(rung -> rung >= nanos).findFirst().orElse(Long.MAX_VALUE);
    }
}
