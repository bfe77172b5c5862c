package dev.idlebench.harness.timeouts;

import dev.idlebench.harness.results.timeouts.TraceProfile;
import dev.idlebench.harness.results.timeouts.TraceProfile.Percentile;
import dev.idlebench.harness.trace.EventKind;
import dev.idlebench.harness.trace.Lulls;
import dev.idlebench.harness.trace.Trace;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.ArithmeticUtils;

/** Sums a trace up. */
public final class TraceProfiler {
    private static final List<Integer> PER_MILLE = List.of(500, 900, 990, 999, 1_000);

    private TraceProfiler() {}

    public static TraceProfile profile(Trace trace) {
        return profile(trace, new Silences(trace, EventKind.DATA));
    }

    static TraceProfile profile(Trace trace, Silences gaps) {
        long resolution = resolution(trace);
        return new TraceProfile(
                count(trace, EventKind.OPEN),
                count(trace, EventKind.DATA),
                count(trace, EventKind.CLOSE),
                trace.connectionCount(),
                trace.end(),
                new Lulls(trace).outside(0, trace.end()),
                resolution,
                peakConcurrent(trace),
                gaps.size(),
                PER_MILLE.stream()
                        .filter(share -> gaps.size() > 0)
                        .map(share -> new Percentile(share / 10.0, gaps.perMille(share)))
                        .toList(),
                PeakFinder.ofHeartbeats(gaps, resolution));
    }

    static long count(Trace trace, EventKind kind) {
        return IntStream.range(0, trace.size())
                .filter(event -> trace.kind(event) == kind)
                .count();
    }

    /** A few round times prove no coarse clock, so the answer is at most a second. */
    private static long resolution(Trace trace) {
        long step = 1_000_000_000;
        for (int event = 0; event < trace.size() && step > 1; event++) {
            if (trace.time(event) % step != 0) {
                step = ArithmeticUtils.gcd(step, trace.time(event));
            }
        }
        return step;
    }

    private static int peakConcurrent(Trace trace) {
        int[] lastEvent = new int[trace.connectionCount()];
        for (int event = 0; event < trace.size(); event++) {
            lastEvent[trace.connection(event)] = event;
        }
        boolean[] isOpen = new boolean[trace.connectionCount()];
        int open = 0;
        int peak = 0;
        for (int event = 0; event < trace.size(); event++) {
            int connection = trace.connection(event);
            boolean closes = trace.kind(event) == EventKind.CLOSE;
            if (!closes && !isOpen[connection]) {
                isOpen[connection] = true;
                peak = Math.max(peak, ++open);
            }
            if (isOpen[connection] && (closes || lastEvent[connection] == event)) {
                isOpen[connection] = false;
                open--;
            }
        }
        return peak;
    }
}
