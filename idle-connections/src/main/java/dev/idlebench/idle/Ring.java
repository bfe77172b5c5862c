package dev.idlebench.idle;

import dev.idlebench.idle.Buckets.Chunk;
import org.jspecify.annotations.Nullable;

/**
 * A ring with a bucket for each tick, and lazy touches. Its owner's lock guards it.
 *
 * <p>A timer is filed in the bucket of its deadline, or in the furthest if that is beyond the ring. A touch leaves it
 * there. When the bucket comes up, a sweep works out the deadline afresh, and evicts the timer or files it anew. So a
 * connection is visited about once a timeout, however many messages it sends.
 *
 * <p>The buckets hold slot numbers, because storing a reference costs the collector's write barrier.
 */
final class Ring {
    // Invariant: a watched timer has an entry in timer.bucket, which comes up no later than its deadline. Any other
    // entry for its slot is stale, and is dropped when it comes up.

    private final Ticks ticks;
    private final Slots slots = new Slots();
    private final Buckets buckets;
    private final int mask;
    // The buckets stand for the ticks from here to here + mask. It skips none, so the longest overdue go first.
    private long cursor;
    private int readAhead;
    private long visits;

    @SuppressWarnings("UnusedVariable") // Keeps the JIT from dropping the reads.
    private long lastRead;

    /** Makes {@code size} buckets, a power of two below {@link Slots#NO_ENTRY}. */
    Ring(Ticks ticks, int size) {
        this.ticks = ticks;
        buckets = new Buckets(size);
        mask = size - 1;
    }

    int size() {
        return slots.size();
    }

    /** Returns how many entries the sweeps have visited so far. */
    long visits() {
        return visits;
    }

    /** Allocates all that filing one timer can need, so that running out of memory changes nothing. Returns a slot. */
    int reserve() {
        buckets.reserve();
        return slots.vacant();
    }

    /** Starts a timer in the slot that {@link #reserve} gave. */
    void add(IdleTimer timer, int slot, long timeout) {
        occupy(timer, slot);
        start(timer, timeout);
    }

    void restart(IdleTimer timer, long timeout) {
        buckets.reserve();
        start(timer, timeout);
    }

    void remove(IdleTimer timer) {
        slots.vacate(timer.slot, timer.bucket);
    }

    /** Turns to the first bucket that has entries, and returns whether its time has come. */
    boolean isSweepDue() {
        int distance = buckets.distanceToOccupied(bucketOf(cursor));
        cursor = distance < 0 ? ticks.present() : Math.min(cursor + distance, ticks.present());
        return buckets.distanceToOccupied(bucketOf(cursor)) == 0;
    }

    /** Sweeps until it has removed an idle timer, which it returns, or nothing is due, or {@link #visits} is reached. */
    @Nullable
    IdleTimer sweep(long untilVisits) {
        while (visits < untilVisits && isSweepDue()) {
            int bucket = bucketOf(cursor);
            Chunk chunk = buckets.top(bucket);
            readAhead(chunk);
            for (int left = chunk.size; left > 0; left--) {
                IdleTimer idle = visit(chunk.slots[left - 1], bucket);
                buckets.pop(bucket); // Only now, since a visit can run out of memory.
                visits++;
                if (idle != null) {
                    readAhead = left - 1;
                    return idle;
                }
            }
        }
        return null;
    }

    /** Reads a chunk's timers before any is visited, so that their cache misses overlap. */
    private void readAhead(Chunk chunk) {
        long sum = 0;
        for (int i = readAhead; i < chunk.size; i++) {
            IdleTimer timer = slots.get(chunk.slots[i]);
            if (timer != null) {
                sum += timer.timeout + timer.bucket;
            }
        }
        lastRead = sum;
        readAhead = 0;
    }

    /** Returns the entry's timer if it is idle. */
    private @Nullable IdleTimer visit(int slot, int bucket) {
        IdleTimer timer = slots.get(slot);
        if (timer == null) {
            slots.forgetEntry(slot, bucket);
            return null;
        }
        if (timer.bucket != bucket) {
            return null;
        }
        long dueTick = ticks.firstFrom(deadline(timer));
        if (dueTick <= cursor) {
            leaveSlot(timer);
            return timer;
        }
        if (slots.isOutlying(slot)) {
            int lower = reserve();
            occupy(timer, lower);
            slots.vacate(slot, bucket);
            slots.forgetEntry(slot, bucket);
            fileBy(timer, dueTick);
        } else {
            buckets.reserve();
            file(timer, dueTick);
        }
        return null;
    }

    private long deadline(IdleTimer timer) {
        int stamp = IdleTimer.stampOf(timer);
        if (stamp == IdleTimer.PINNED) {
            return timer.pinnedDeadline;
        }
        long deadline = ticks.deadline(stamp, timer.timeout);
        if (ticks.isAgeing(stamp)) {
            IdleTimer.pin(timer, stamp, deadline);
        }
        return deadline;
    }

    private void start(IdleTimer timer, long timeout) {
        timer.timeout = timeout;
        IdleTimer.stamp(timer, ticks.stamp());
        fileBy(timer, ticks.firstFrom(ticks.deadline(ticks.stamp(), timeout)));
    }

    private void occupy(IdleTimer timer, int slot) {
        timer.slot = slot;
        timer.bucket = slots.fill(slot, timer);
    }

    private void leaveSlot(IdleTimer timer) {
        remove(timer);
        slots.forgetEntry(timer.slot, timer.bucket);
    }

    /** Files a timer, unless the entry that it has comes up soon enough. */
    private void fileBy(IdleTimer timer, long dueTick) {
        if (timer.bucket == Slots.NO_ENTRY || cursor + bucketOf(timer.bucket - cursor) > dueTick) {
            file(timer, dueTick);
        }
    }

    private void file(IdleTimer timer, long dueTick) {
        timer.bucket = bucketOf(Math.min(dueTick, cursor + mask));
        buckets.push(timer.bucket, timer.slot);
    }

    private int bucketOf(long tick) {
        return (int) tick & mask;
    }
}
