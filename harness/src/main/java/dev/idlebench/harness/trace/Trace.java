package dev.idlebench.harness.trace;

/** Events in time order. Times are nanoseconds after the first event, and connections are numbered from 0. */
public final class Trace {
    /** The most events that a file or an overlay may hold. */
    public static final int MOST_EVENTS = 100_000_000;

    /** The longest span, in nanoseconds: about 146 years. */
    public static final long LONGEST = 1L << 62;

    static final EventKind[] KINDS = EventKind.values();

    private final int size;
    private final long[] times;
    private final int[] connections;
    private final byte[] kinds;
    private final long[] timeouts;
    private final int connectionCount;
    private final long end;

    /** Arrays may be longer than {@code size}; {@code timeouts} has one element when all events share it. */
    Trace(int size, long[] times, int[] connections, byte[] kinds, long[] timeouts, int connectionCount, long end) {
        this.size = size;
        this.times = times;
        this.connections = connections;
        this.kinds = kinds;
        this.timeouts = timeouts;
        this.connectionCount = connectionCount;
        this.end = end;
    }

    /** The number of events: at least one. */
    public int size() {
        return size;
    }

    public long time(int event) {
        return times[event];
    }

    public int connection(int event) {
        return connections[event];
    }

    public EventKind kind(int event) {
        return KINDS[kinds[event]];
    }

    /** The connection's timeout from this event on. */
    public long timeout(int event) {
        return timeouts[hasOneTimeout() ? 0 : event];
    }

    public boolean hasOneTimeout() {
        return timeouts.length == 1;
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

    /** The number of events earlier than an instant, which is the first event from that instant on. */
    public int countBefore(long time) {
        int low = 0;
        int high = size;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (times[middle] < time) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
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
