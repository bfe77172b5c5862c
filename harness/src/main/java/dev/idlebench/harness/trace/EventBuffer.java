package dev.idlebench.harness.trace;

import java.util.Arrays;

/** The columns of a trace in the making. The column of timeouts has one element for as long as all events share it. */
public final class EventBuffer {
    private static final int RADIX_BITS = 11;
    private static final int RADIX = 1 << RADIX_BITS;

    public long[] times;
    public int[] connections;
    public byte[] kinds;
    public long[] timeouts;

    public EventBuffer(int capacity, long commonTimeout) {
        times = new long[capacity];
        connections = new int[capacity];
        kinds = new byte[capacity];
        timeouts = new long[] {commonTimeout};
    }

    @SuppressWarnings("EnumOrdinal") // The ordinal never leaves this process.
    public void set(int event, long time, int connection, EventKind kind, long timeout) {
        set(event, time, connection, (byte) kind.ordinal(), timeout);
    }

    private void set(int event, long time, int connection, byte kind, long timeout) {
        times[event] = time;
        connections[event] = connection;
        kinds[event] = kind;
        setTimeout(event, timeout);
    }

    public long timeout(int event) {
        return timeouts[timeouts.length == 1 ? 0 : event];
    }

    public void setTimeout(int event, long timeout) {
        if (timeouts.length == 1) {
            long common = timeouts[0];
            if (timeout == common) {
                return;
            }
            timeouts = new long[times.length];
            Arrays.fill(timeouts, common);
        }
        timeouts[event] = timeout;
    }

    public void resize(int capacity) {
        times = Arrays.copyOf(times, capacity);
        connections = Arrays.copyOf(connections, capacity);
        kinds = Arrays.copyOf(kinds, capacity);
        if (timeouts.length > 1) {
            timeouts = Arrays.copyOf(timeouts, capacity);
        }
    }

    /** Sorts a range by time, keeping the order of ties: a radix sort, to a spare copy and back. */
    public void sort(int from, int to) {
        int count = to - from;
        if (count < 2) {
            return;
        }
        long first = Long.MAX_VALUE;
        long last = Long.MIN_VALUE;
        for (int event = from; event < to; event++) {
            first = Math.min(first, times[event]);
            last = Math.max(last, times[event]);
        }
        int bits = Long.SIZE - Long.numberOfLeadingZeros(last - first);
        EventBuffer spare = new EventBuffer(count, timeout(from));
        for (int shift = 0; shift < bits; shift += 2 * RADIX_BITS) {
            distribute(from, count, first, shift, spare, 0);
            spare.distribute(0, count, first, shift + RADIX_BITS, this, from);
        }
    }

    private void distribute(int from, int count, long origin, int shift, EventBuffer target, int targetFrom) {
        int[] next = new int[RADIX + 1];
        next[0] = targetFrom;
        for (int event = from; event < from + count; event++) {
            next[digit(times[event] - origin, shift) + 1]++;
        }
        for (int digit = 1; digit < RADIX; digit++) {
            next[digit] += next[digit - 1];
        }
        for (int event = from; event < from + count; event++) {
            int place = next[digit(times[event] - origin, shift)]++;
            target.set(place, times[event], connections[event], kinds[event], timeout(event));
        }
    }

    private static int digit(long key, int shift) {
        return (int) (key >>> shift) & (RADIX - 1);
    }

    /**
     * Hands the first {@code size} events, which are in order, over to a trace. Connections are numbered anew as they
     * appear, so that the same traffic gives the same trace whatever its source.
     */
    public Trace toTrace(int size, int connectionLimit, long end) {
        int[] numberPlusOne = new int[connectionLimit];
        int count = 0;
        boolean oneTimeout = true;
        for (int event = 0; event < size; event++) {
            int connection = connections[event];
            if (numberPlusOne[connection] == 0) {
                numberPlusOne[connection] = ++count;
            }
            connections[event] = numberPlusOne[connection] - 1;
            oneTimeout &= timeout(event) == timeouts[0];
        }
        return new Trace(size, times, connections, kinds, oneTimeout ? new long[] {timeouts[0]} : timeouts, count, end);
    }
}
