package dev.idlebench.idle;

import java.util.function.LongSupplier;

/**
 * The time for which the server has been listening: it starts at 0, never runs backwards, and leaves out the server's
 * stalls. It never runs faster than the real clock, so a timeout that has passed on it has really passed.
 */
final class ForgivingClock {
    private static final int LONGEST_GAP_IN_TICKS = 10;
    private static final int STALLS_IN_A_ROW = 3;

    private final LongSupplier source;
    private final long tick;
    private final long longestGap;
    private long shortestTimeout;

    private long lastReading;
    // Falls behind `now` when the source steps back, so that a step forward again is not counted twice.
    private long counted;
    private long now;

    // The late calls since the caller was last on time for a whole tick.
    private long lateCalls;
    private long lateNanos;
    private long onTimeNanos;
    private boolean wasEverOnTime;
    // What the last late call counted beyond ten ticks. The data that came meanwhile may not have been read yet.
    private long unheardNanos;

    ForgivingClock(LongSupplier source, long tick, long timeout) {
        this.source = source;
        this.tick = tick;
        longestGap = LONGEST_GAP_IN_TICKS * tick;
        shortestTimeout = timeout;
        lastReading = source.getAsLong();
    }

    /**
     * Reads the source, and returns the time.
     *
     * @param catchingUp whether the caller is working off a backlog, which says nothing of its pace
     */
    long advance(boolean catchingUp) {
        long reading = source.getAsLong();
        long gap = reading - lastReading;
        lastReading = reading;
        counted += gap > longestGap ? countLate(gap) : countOnTime(gap, catchingUp);
        now = Math.max(now, counted);
        return now;
    }

    /** Returns the time up to which a silence can be believed. */
    long heardUntil() {
        return now - unheardNanos;
    }

    /** Returns what the source will read at {@code time}, if there is no stall. */
    long readingAt(long time) {
        return lastReading + (time - counted);
    }

    void noteTimeout(long timeout) {
        shortestTimeout = Math.min(shortestTimeout, timeout);
    }

    private long countOnTime(long gap, boolean catchingUp) {
        onTimeNanos += catchingUp ? 0 : Math.max(0, gap);
        if (onTimeNanos >= tick) {
            lateCalls = 0;
            lateNanos = 0;
            unheardNanos = 0;
            wasEverOnTime = true;
        }
        return Math.max(gap, -longestGap);
    }

    /** Lateness that goes on is no stall but the caller's pace, and forgiving it for ever would evict nobody. */
    private long countLate(long gap) {
        // Forgiving one timeout in all keeps within twice the timeout, if it leaves room for this gap, for the one that
        // overshoots the deadline and for the one that is unheard, each of which may be twice as long.
        boolean affordable = gap <= (shortestTimeout - lateNanos) / 5;
        boolean stall = affordable || lateCalls < (wasEverOnTime ? STALLS_IN_A_ROW : 1);
        long credit = stall ? longestGap : Math.min(gap, 2 * (lateNanos / lateCalls));
        unheardNanos = wasEverOnTime ? credit - longestGap : 0;
        lateCalls++;
        lateNanos += gap;
        onTimeNanos = 0;
        return credit;
    }
}
