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
 *
 * <p>A silence that a lull interrupts shows neither an eviction nor a reconnect.
 */
final class ExactReplay {
    private static final int CLOSED = -1;

    private final Trace trace;
    private final Lulls lulls;
    private final long timeout;
    /** For each connection its latest event, or {@link #CLOSED}. It is held until the trailing cursor passes that. */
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
            if (event != CLOSED) {
                long since = trace.time(event);
                heldNanos += (double) lulls.outside(since, since + Math.min(timeout, trace.end() - since));
            }
        }
        return new Outcome(
                timeout,
                evictions,
                reconnects,
                reconnected.cardinality(),
                peakHeld,
                heldNanos / (double) lulls.outside(0, trace.end()));
    }

    private void evictDueBy(long now) {
        for (; trailing < trace.size() && now - trace.time(trailing) >= timeout; trailing++) {
            if (latest[trace.connection(trailing)] == trailing) {
                held--;
                evictions += lulls.interrupt(trace.time(trailing), trace.time(trailing) + timeout) ? 0 : 1;
            }
        }
    }

    private void apply(int event) {
        int connection = trace.connection(event);
        int before = latest[connection];
        if (before != CLOSED) {
            heldNanos += (double) Math.min(timeout, lulls.outside(trace.time(before), trace.time(event)));
            if (before >= trailing) {
                held--;
            } else if (trace.kind(event) == EventKind.DATA && !lulls.interrupt(trace.time(before), trace.time(event))) {
                reconnects++;
                reconnected.set(connection);
            }
        }
        if (trace.kind(event) == EventKind.CLOSE) {
            latest[connection] = CLOSED;
        } else {
            latest[connection] = event;
            peakHeld = Math.max(peakHeld, ++held);
        }
    }
}
