package dev.idlebench.harness.trace;

/** At least one event, in time order. Times are nanoseconds after the first event, and connections are numbered from 0. */
public final class Trace extends EventColumns {
    /** The most events that a file or an overlay may hold. */
    public static final int MOST_EVENTS = 100_000_000;

    /** The longest span, in nanoseconds: about 146 years. */
    public static final long LONGEST = 1L << 62;

    private final int connectionCount;
    private final long end;

    Trace(EventColumns events, int connectionCount, long end) {
        super(events.times, events.connections, events.kinds, events.timeouts);
        this.size = events.size;
        this.connectionCount = connectionCount;
        this.end = end;
    }

    /** The highest connection number + 1. */
    public int connectionCount() {
        return connectionCount;
    }

    /** The last instant: at or after the last event, and at most 2^62. */
    public long end() {
        return end;
    }

    /** The first {@code nanos} of this trace. A shorter one is followed by silence. */
    public Trace first(long nanos) {
        int kept = countBefore(nanos);
        EventBuffer events = new EventBuffer(kept);
        for (int event = 0; event < kept; event++) {
            events.add(time(event), connection(event), kind(event), timeout(event));
        }
        return events.toTrace(nanos);
    }

    /** Tells traces apart. */
    public long checksum() {
        long hash = end;
        for (int event = 0; event < size; event++) {
            hash = mix(mix(hash, time(event)), timeout(event));
            hash = mix(mix(hash, connection(event)), kinds[event]);
        }
        return hash;
    }

    private static long mix(long hash, long value) {
        return Long.rotateLeft(hash ^ value, 29) * 0x9E3779B97F4A7C15L;
    }
}
