package dev.idlebench.harness.timeouts;

import dev.idlebench.harness.results.timeouts.Outcome;
import dev.idlebench.harness.trace.EventKind;
import dev.idlebench.harness.trace.Lulls;
import dev.idlebench.harness.trace.Trace;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Does to a trace what an exact strategy would under one timeout, in one pass.
 *
 * <p>Deadlines then come in the order of the events that set them, so the trace is its own queue: a second cursor
 * trails the first by the timeout, and evicts each connection whose latest event it finds.
 */
final class ExactReplay {
    private static final int CLOSED = -1;
    private static final int EVICTED = -2;
    /** Its time ran out in a lull, when nothing was recording. That counts only if the traffic after it shows it. */
    private static final int LOST_IN_LULL = -3;

    private final Trace trace;
    private final Lulls lulls;
    private final long timeout;
    /** For each connection its latest event while it is held, and else one of the states above. */
    private final int[] latest;

    private final BitSet reconnected = new BitSet();

    private int trailing;
    private long evictions;
    private long reconnects;
    private int held;
    private int peakHeld;
    private double heldNanos;

    private ExactReplay(Trace trace, Lulls lulls, long timeout) {
        this.trace = trace;
        this.timeout = timeout;
        this.lulls = lulls;
        latest = new int[trace.connectionCount()];
        Arrays.fill(latest, CLOSED);
    }

    /** The trace must last longer than an instant. */
    static Outcome of(Trace trace, Lulls lulls, long timeout) {
        return new ExactReplay(trace, lulls, timeout).run();
    }

    private Outcome run() {
        for (int event = 0; event < trace.size(); event++) {
            evictDueBy(trace.time(event) - 1); // An event comes before the evictions of its instant.
            apply(event);
        }
        evictDueBy(trace.end());
        for (int event : latest) {
            heldNanos += event < 0 ? 0 : recorded(trace.time(event), trace.end());
        }
        return new Outcome(
                timeout,
                evictions,
                reconnects,
                reconnected.cardinality(),
                peakHeld,
                heldNanos / recorded(0, trace.end()));
    }

    private double recorded(long from, long to) {
        return (double) lulls.outside(from, to);
    }

    private void evictDueBy(long now) {
        for (; trailing < trace.size() && now - trace.time(trailing) >= timeout; trailing++) {
            int connection = trace.connection(trailing);
            if (latest[connection] == trailing) {
                long deadline = trace.time(trailing) + timeout;
                if (recorded(deadline - 1, deadline) > 0) {
                    latest[connection] = EVICTED;
                    evictions++;
                } else {
                    latest[connection] = recorded(0, deadline) > 0 ? LOST_IN_LULL : CLOSED;
                }
                held--;
                heldNanos += recorded(trace.time(trailing), trace.time(trailing) + timeout);
            }
        }
    }

    private void apply(int event) {
        int connection = trace.connection(event);
        int before = latest[connection];
        if (before == LOST_IN_LULL
                && trace.kind(event) == EventKind.DATA
                && recorded(trace.time(event), trace.end()) > 0) {
            evictions++;
            before = EVICTED;
        }
        if (before >= 0) {
            held--;
            heldNanos += recorded(trace.time(before), trace.time(event));
        } else if (before == EVICTED && trace.kind(event) == EventKind.DATA) {
            reconnects++;
            reconnected.set(connection);
        }
        if (trace.kind(event) == EventKind.CLOSE) {
            latest[connection] = CLOSED;
        } else {
            latest[connection] = event;
            peakHeld = Math.max(peakHeld, ++held);
        }
    }
}
