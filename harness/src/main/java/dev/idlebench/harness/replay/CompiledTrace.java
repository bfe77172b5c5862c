package dev.idlebench.harness.replay;

import dev.idlebench.spi.Settings;

/**
 * A trace as calls on an evictor, in primitive arrays, so that nothing is decoded while a replay is timed.
 *
 * <p>A step is an id and one of the actions below, packed into an int.
 */
public final class CompiledTrace {
    /** A touch, and a track if that finds the connection evicted. */
    static final int DATA = 0;

    static final int OPEN = 1;
    static final int CLOSE = 2;
    /** Data that changes the connection's timeout. */
    static final int RETIME = 3;

    private static final int ACTION_BITS = 2;

    final long[] times;
    final int[] steps;
    /** One for each event, or a single one that all share. */
    final long[] timeouts;

    final int idCount;
    final int firstTimed;
    final long typicalTimeout;
    final long end;

    CompiledTrace(
            long[] times, int[] steps, long[] timeouts, int idCount, int firstTimed, long typicalTimeout, long end) {
        this.times = times;
        this.steps = steps;
        this.timeouts = timeouts;
        this.idCount = idCount;
        this.firstTimed = firstTimed;
        this.typicalTimeout = typicalTimeout;
        this.end = end;
    }

    static int step(int id, int action) {
        return id << ACTION_BITS | action;
    }

    static int idOf(int step) {
        return step >> ACTION_BITS;
    }

    static int actionOf(int step) {
        return step & ((1 << ACTION_BITS) - 1);
    }

    long timeout(int event) {
        return timeouts[timeouts.length == 1 ? 0 : event];
    }

    public int events() {
        return steps.length;
    }

    /** The first event after the lead-in. */
    public int firstTimed() {
        return firstTimed;
    }

    public int timedEvents() {
        return events() - firstTimed;
    }

    /** The highest id + 1. */
    public int idCount() {
        return idCount;
    }

    public long time(int event) {
        return times[event];
    }

    public long end() {
        return end;
    }

    /** What the arrays take in memory. */
    public long bytes() {
        return (long) (Long.BYTES + Integer.BYTES) * events() + (long) Long.BYTES * timeouts.length;
    }

    public Settings settings(long tick) {
        return new Settings(0, tick, typicalTimeout, idCount);
    }
}
