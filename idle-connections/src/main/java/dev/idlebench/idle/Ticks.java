package dev.idlebench.idle;

import java.util.function.IntConsumer;

/**
 * Dates touches without reading the clock. A touch copies the <em>stamp</em> of the tick that is open, and a table
 * records when each tick really ended. A touch is dated by that, so never too early, however late the tick was closed.
 */
final class Ticks {
    // Every instance wraps its stamp at once, so that no fault can lie in wait for years.
    private static final int FIRST_STAMP = Integer.MAX_VALUE - 20;

    private final ForgivingClock clock;
    private final long length;
    private final IntConsumer publisher;
    // By stamp. For the open tick it holds the earliest that the tick can end.
    private final long[] ends;
    private final int mask;
    // Counts the ticks that were closed, in 31 bits.
    private int stamp = FIRST_STAMP;
    // The tick before the open one still lacks its end, which outlasts a call only if the clock throws.
    private boolean closing;
    private long present;

    /**
     * Opens the first tick.
     *
     * @param history how many ends the table holds, a power of two
     * @param publisher shows each stamp to the threads that touch
     */
    Ticks(ForgivingClock clock, long length, int history, IntConsumer publisher) {
        this.clock = clock;
        this.length = length;
        this.publisher = publisher;
        ends = new long[history];
        mask = history - 1;
        ends[stamp & mask] = length;
        publisher.accept(stamp);
    }

    int stamp() {
        return stamp;
    }

    /** Reads the clock, and closes the open tick if its time is up. */
    void advance(boolean catchingUp) {
        if (!closing) {
            long earliestEnd = ends[stamp & mask];
            if (clock.advance(catchingUp) < earliestEnd) {
                return;
            }
            stamp = (stamp + 1) & Integer.MAX_VALUE;
            ends[stamp & mask] = earliestEnd;
            publisher.accept(stamp);
            closing = true;
        }
        // Only a reading taken from here on is later than every touch with the old stamp.
        long now = clock.advance(catchingUp);
        closing = false;
        present = clock.heardUntil() / length;
        ends[(stamp - 1) & mask] = now;
        ends[stamp & mask] = (now / length + 1) * length;
    }

    /** Returns the number of whole ticks that had been heard when the last was closed. */
    long present() {
        return present;
    }

    /** Returns the {@link #present} from which a timeout is over that began with this stamp. */
    long dueTick(int seen, long timeout) {
        long end = age(seen) > mask ? latestEndOfForgotten(seen) : ends[seen & mask];
        long deadline = Math.min(end, Long.MAX_VALUE - timeout) + timeout;
        return (deadline - 1) / length + 1;
    }

    /** Returns whether a stamp could leave the table before its timer is next visited. */
    boolean isAgeing(int seen) {
        return age(seen) > mask / 4;
    }

    /** Returns what the real clock will read when the open tick is up. */
    long readingAtNextTick() {
        return clock.readingAt(ends[stamp & mask]);
    }

    /** Counts back from the oldest end in the table, since no two ends lie in the same tick's length of the clock. */
    private long latestEndOfForgotten(int seen) {
        return (ends[(stamp + 1) & mask] / length + 1 - (age(seen) - mask)) * length;
    }

    private int age(int seen) {
        return (stamp - seen) & Integer.MAX_VALUE;
    }
}
