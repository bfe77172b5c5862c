package dev.idlebench.harness.workload;

import dev.idlebench.harness.trace.EventBuffer;
import dev.idlebench.harness.trace.EventKind;
import java.util.function.Consumer;

/**
 * Merges traffic that is made up one connection after another into time order, with no second copy of it.
 *
 * <p>The traffic is played twice. The first pass counts the events in each window of time, and the second writes each
 * straight into its window, which is then small enough to sort in the cache.
 */
final class EventMerger {
    private static final int WINDOW_BITS = 11;

    private final int shift;
    private final int[] next = new int[(1 << WINDOW_BITS) + 1];
    private EventBuffer events = new EventBuffer(0);
    private boolean counting = true;
    private int connections;
    private int size;
    private long anyTimeout;

    /** Plays traffic that reports the same events each time, all before {@code horizonMicros}. */
    EventMerger(long horizonMicros, Consumer<EventMerger> traffic) {
        shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(horizonMicros) - WINDOW_BITS);
        traffic.accept(this);
        for (int window = 1; window < next.length; window++) {
            next[window] += next[window - 1];
        }
        events = EventBuffer.ofSize(size, anyTimeout);
        counting = false;
        connections = 0;
        traffic.accept(this);
        int from = 0;
        for (int to : next) {
            events.sort(from, to);
            from = to;
        }
        events.replaceTimes(micros -> micros * 1_000);
    }

    /** Starts the next connection. */
    void open(long micros, long timeoutNanos) {
        connections++;
        add(micros, EventKind.OPEN, timeoutNanos);
    }

    /** Adds an event to the connection that was opened last. */
    void add(long micros, EventKind kind, long timeoutNanos) {
        int window = (int) (micros >>> shift);
        if (counting) {
            size = Math.incrementExact(size);
            next[window + 1]++;
            anyTimeout = timeoutNanos;
        } else {
            events.set(next[window]++, micros, connections - 1, kind, timeoutNanos);
        }
    }

    /** All the events in order, with their times in nanoseconds. */
    EventBuffer events() {
        return events;
    }
}
