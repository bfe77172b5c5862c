package dev.idlebench.idle;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The timers of one {@link IdleConnections}: its ring and its clock, behind a lock. It runs no callback. */
final class Watchlist {
    private static final int VISITS_IN_A_CALL = 1_024;
    private static final int FEWEST_BUCKETS = 1 << 10;
    private static final int MOST_BUCKETS = 1 << 15;
    private static final VarHandle STAMP = IdleTimer.field(MethodHandles.lookup(), "stamp", int.class);

    private final long tick;
    private final LongSupplier nanoClock;
    private final ForgivingClock clock;
    private final Ticks ticks;
    private final BriefLock lock = new BriefLock();
    // Absent once closed, which lets go of every timer at once.
    private volatile @Nullable Ring ring;

    // Copies of what the lock guards, for the calls that take none.
    @SuppressWarnings("UnusedVariable") // Read through STAMP.
    private volatile int stamp;

    private volatile boolean sweepDue;
    private volatile long nextTickReading;

    Watchlist(long typicalTimeout, long tick, LongSupplier nanoClock) {
        this.tick = tick;
        this.nanoClock = nanoClock;
        // A turn of the ring lasts two to four timeouts.
        long wanted = 4 * Long.highestOneBit(typicalTimeout / tick + 3);
        int buckets = (int) Math.max(FEWEST_BUCKETS, Math.min(wanted, MOST_BUCKETS));
        clock = new ForgivingClock(nanoClock, tick, typicalTimeout);
        ticks = new Ticks(clock, tick, 2 * buckets, opened -> stamp = opened);
        ring = new Ring(ticks, buckets);
        nextTickReading = ticks.readingAtNextTick();
    }

    /** Returns the stamp of the open tick. */
    int stamp() {
        return (int) STAMP.getOpaque(this);
    }

    void add(IdleTimer timer, long timeout) {
        lock.lock();
        try {
            Ring open = ring;
            if (open == null) {
                throw new IllegalStateException("this IdleConnections is closed");
            }
            int slot = open.reserve();
            if (!IdleTimer.claim(timer, this)) {
                throw new IllegalStateException("the timer is already being watched; touch it, or cancel it first");
            }
            open.add(timer, slot, timeout);
            clock.noteTimeout(timeout);
        } finally {
            lock.unlock();
        }
    }

    boolean restart(IdleTimer timer, long timeout) {
        lock.lock();
        try {
            Ring open = ringOf(timer);
            if (open != null) {
                open.restart(timer, timeout);
                clock.noteTimeout(timeout);
            }
            return open != null;
        } finally {
            lock.unlock();
        }
    }

    boolean cancel(IdleTimer timer) {
        lock.lock();
        try {
            Ring open = ringOf(timer);
            if (open != null) {
                open.remove(timer);
                timer.owner = null;
            }
            return open != null;
        } finally {
            lock.unlock();
        }
    }

    /** Reads the clock, and returns the limit for the {@link #takeIdle} calls that follow. */
    long beginSweep() {
        if (sweepDue) {
            lock.giveWay();
        }
        lock.lock();
        try {
            Ring open = ring;
            if (open == null) {
                return 0;
            }
            ticks.advance(sweepDue);
            sweepDue = open.isSweepDue();
            nextTickReading = ticks.readingAtNextTick();
            return open.visits() + VISITS_IN_A_CALL;
        } finally {
            lock.unlock();
        }
    }

    /** Stops watching an idle timer and returns it, unless none is due or the limit is reached. */
    @Nullable
    IdleTimer takeIdle(long limit) {
        if (!sweepDue) {
            return null;
        }
        lock.lock();
        try {
            Ring open = ring;
            IdleTimer idle = open == null ? null : open.sweep(limit);
            if (idle == null) {
                sweepDue = open != null && open.isSweepDue();
            } else {
                idle.owner = null;
            }
            return idle;
        } finally {
            lock.unlock();
        }
    }

    long nanosUntilSweep() {
        if (isClosed()) {
            return tick;
        }
        return sweepDue ? 0 : Math.max(0, Math.min(nextTickReading - nanoClock.getAsLong(), tick));
    }

    int size() {
        lock.lock();
        try {
            Ring open = ring;
            return open == null ? 0 : open.size();
        } finally {
            lock.unlock();
        }
    }

    void close() {
        lock.lock();
        ring = null;
        lock.unlock();
    }

    boolean isClosed() {
        return ring == null;
    }

    /** Returns the ring if the timer is in it. */
    @SuppressWarnings("ReferenceEquality")
    private @Nullable Ring ringOf(IdleTimer timer) {
        return timer.owner == this ? ring : null;
    }
}
