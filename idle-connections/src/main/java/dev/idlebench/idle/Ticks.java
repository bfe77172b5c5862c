package dev.idlebench.idle;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * Dates touches without reading the clock. A touch copies the <em>stamp</em> of the tick that is open, and a table
 * records when each tick really ended. A touch is dated by that, so never too early, however late the tick was closed.
 */
final class Ticks {
    private static final VarHandle STAMP;

    static {
        try {
            STAMP = MethodHandles.lookup().findVarHandle(Ticks.class, "stamp", int.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    private final ForgivingClock clock;
    private final long length;
    // By stamp. For the open tick it holds the earliest that the tick can end.
    private final long[] ends;
    private final int mask;
    // Counts the ticks that were closed, in 31 bits.
    private volatile int stamp;
    private long present;

    /** Remembers the ends of {@code history} ticks, a power of two. */
    Ticks(ForgivingClock clock, long length, int history) {
        this.clock = clock;
        this.length = length;
        ends = new long[history];
        mask = history - 1;
        ends[0] = length;
    }

    /** The one method that needs no lock. */
    int stamp() {
        return (int) STAMP.getOpaque(this);
    }

    /** Reads the clock, and closes the open tick if its time is up. */
    void advance() {
        int closing = stamp;
        if (clock.advance() < ends[closing & mask]) {
            return;
        }
        int opening = (closing + 1) & Integer.MAX_VALUE;
        ends[closing & mask] = clock.afterStall(); // These two stand only if the clock throws.
        ends[opening & mask] = clock.afterStall();
        stamp = opening;
        // Only a reading taken from here on is later than every touch with the old stamp.
        long now = clock.advance();
        present = now / length;
        ends[closing & mask] = now;
        ends[opening & mask] = (present + 1) * length;
    }

    /** Returns the number of whole ticks that had passed when the last was closed. */
    long present() {
        return present;
    }

    /** Returns the first tick that begins at or after a positive time. */
    long firstFrom(long time) {
        return (time - 1) / length + 1;
    }

    /** Returns when a timeout ends that began with this stamp. One too old for the table counts as the oldest there. */
    long deadline(int seen, long timeout) {
        long end = ends[(age(seen) > mask ? stamp() + 1 : seen) & mask];
        return Math.min(end, Long.MAX_VALUE - timeout) + timeout;
    }

    /** Returns whether a stamp could leave the table before its timer is next visited. */
    boolean isAgeing(int seen) {
        return age(seen) > mask / 4;
    }

    /** Returns what the real clock will read when the open tick is up. */
    long readingAtNextTick() {
        return clock.readingAt(ends[stamp & mask]);
    }

    private int age(int seen) {
        return (stamp() - seen) & Integer.MAX_VALUE;
    }
}
