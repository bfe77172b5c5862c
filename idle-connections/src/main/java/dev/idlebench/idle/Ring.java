package dev.idlebench.idle;

import org.jspecify.annotations.Nullable;

/**
 * A ring with a bucket for each tick, and lazy touches. One thread uses it at a time.
 *
 * <p>A timer is filed in the bucket of its deadline, or in the furthest if that is beyond the ring. A touch leaves it
 * there. When the bucket comes up, a sweep works out the deadlines afresh, a batch at a time. Most have moved on, and
 * are filed anew; the rest are <em>suspects</em>, and are judged one by one. So a connection is visited about once a
 * timeout, however many messages it sends.
 *
 * <p>An entry in a bucket is the number of the timer's slot, since storing a reference costs the collector's write
 * barrier. A cancel only empties the slot: the entry stays, and serves the slot's next timer. If that one is due sooner
 * it needs a new entry, and the old is <em>stale</em>. When many are, a sweep with nothing else to do sifts them out.
 */
final class Ring {
    // Invariant: a slot with a timer has an entry in the bucket that `slots` names, which comes up no later than the
    // timer's deadline. Any other entry for the slot is stale, and is dropped when it comes up.

    private static final int NO_TIMER = -1;
    private static final long NOT_SIFTING = Long.MAX_VALUE;
    private static final int STALE_ENTRIES_IGNORED = 4_096;
    // More than a sweep asks for, so that it can still evict once adding has filled the heap.
    private static final int PUSHES_IN_HAND = 2 * Buckets.CHUNK_SIZE;

    private final Ticks ticks;
    private final Slots slots = new Slots();
    private final Buckets buckets;
    private final int mask;
    // One more bucket, outside the ring, which comes up before any other.
    private final int suspects;
    // The buckets stand for the ticks from here to here + mask. It skips none, so the longest overdue go first.
    private long cursor;
    private long visits;
    private int staleEntries;
    // The tick whose bucket is sifted next.
    private long sifting = NOT_SIFTING;

    private final int[] batch = new int[Buckets.CHUNK_SIZE];
    private final int[] batchStamps = new int[Buckets.CHUNK_SIZE];
    private final long[] batchTimeouts = new long[Buckets.CHUNK_SIZE];

    /** Makes {@code size} buckets, a power of two below {@link Slots#NO_ENTRY}. */
    Ring(Ticks ticks, int size) {
        this.ticks = ticks;
        buckets = new Buckets(size + 1);
        mask = size - 1;
        suspects = size;
    }

    int size() {
        return slots.size();
    }

    /** Returns how many entries the sweeps have visited so far. */
    long visits() {
        return visits;
    }

    /** Allocates all that {@link #add} can need, so that running out of memory changes nothing. Returns its slot. */
    int reserve() {
        buckets.reserve(PUSHES_IN_HAND);
        return slots.vacant();
    }

    void add(IdleTimer timer, int slot, long timeout) {
        place(timer, slot);
        start(timer, timeout);
    }

    void restart(IdleTimer timer, long timeout) {
        buckets.reserve(PUSHES_IN_HAND);
        start(timer, timeout);
    }

    void remove(IdleTimer timer) {
        slots.vacate(timer.slot);
    }

    boolean isSweepDue() {
        return !buckets.isEmpty(suspects) || turnToDueBucket() || sifting != NOT_SIFTING;
    }

    /** Sweeps until it has removed an idle timer, which it returns, or nothing is due, or {@link #visits} is reached. */
    @Nullable
    IdleTimer sweep(long untilVisits) {
        IdleTimer idle = null;
        while (idle == null && visits < untilVisits && isSweepDue()) {
            buckets.reserve(Buckets.CHUNK_SIZE);
            if (!buckets.isEmpty(suspects)) {
                idle = judge(buckets.peek(suspects));
                buckets.pop(suspects); // Only now, since judging can run out of memory.
            } else if (!buckets.isEmpty(bucketOf(cursor))) {
                refileBatch(bucketOf(cursor));
            } else {
                sift();
            }
        }
        return idle;
    }

    /** Turns to the first bucket that has entries, and returns whether its time has come. */
    private boolean turnToDueBucket() {
        int bucket = buckets.nextOccupied(bucketOf(cursor));
        long first = bucket < 0 ? Long.MAX_VALUE : tickOf(bucket);
        cursor = Math.min(first, ticks.present());
        return first <= ticks.present();
    }

    private void refileBatch(int bucket) {
        int count = buckets.popChunk(bucket, batch);
        // The objects are read in a short loop of their own, so that the cache misses overlap.
        for (int i = 0; i < count; i++) {
            IdleTimer timer = slots.timerIn(batch[i], bucket);
            batchStamps[i] = timer == null ? NO_TIMER : timer.stamp;
            batchTimeouts[i] = timer == null ? 0 : timer.timeout;
        }
        for (int i = 0; i < count; i++) {
            int slot = batch[i];
            int stamp = batchStamps[i];
            boolean routine = stamp >= 0 && !ticks.isAgeing(stamp) && !slots.isOutlying(slot);
            int next = routine ? bucketFor(ticks.dueTick(stamp, batchTimeouts[i])) : suspects;
            moveUnlessStale(slot, bucket, next);
        }
        visits += count;
    }

    /** Takes a step round the ring, emptying each bucket into the one before, which reads no timer and delays none. */
    private void sift() {
        sifting = Math.max(sifting, cursor + 2);
        int bucket = bucketOf(sifting);
        if (buckets.isEmpty(bucket)) {
            sifting = sifting < cursor + mask ? sifting + 1 : NOT_SIFTING;
            visits++;
            return;
        }
        int count = buckets.popChunk(bucket, batch);
        for (int i = 0; i < count; i++) {
            moveUnlessStale(batch[i], bucket, bucketOf(sifting - 1));
        }
        visits += count;
    }

    private void moveUnlessStale(int slot, int from, int to) {
        if (slots.moveEntry(slot, from, to)) {
            buckets.push(to, slot);
        } else {
            staleEntries--;
        }
    }

    /** Removes and returns the suspect's timer if it is idle, and otherwise files it anew. */
    private @Nullable IdleTimer judge(int slot) {
        IdleTimer timer = slots.timerIn(slot, suspects);
        if (timer == null) {
            slots.forgetEntry(slot);
            return null;
        }
        long dueTick = dueTick(timer);
        if (dueTick <= cursor) {
            release(slot);
            return timer;
        }
        if (slots.isOutlying(slot)) {
            place(timer, slots.vacant());
            fileBy(timer.slot, dueTick);
            release(slot);
        } else {
            file(slot, dueTick);
        }
        return null;
    }

    private long dueTick(IdleTimer timer) {
        int stamp = IdleTimer.stampOf(timer);
        if (stamp == IdleTimer.PINNED) {
            return timer.pinnedDueTick;
        }
        long dueTick = ticks.dueTick(stamp, timer.timeout);
        if (ticks.isAgeing(stamp)) {
            IdleTimer.pin(timer, stamp, dueTick);
        }
        return dueTick;
    }

    private void start(IdleTimer timer, long timeout) {
        timer.timeout = timeout;
        timer.stamp = ticks.stamp();
        fileBy(timer.slot, ticks.dueTick(ticks.stamp(), timeout));
    }

    private void place(IdleTimer timer, int slot) {
        timer.slot = slot;
        slots.fill(slot, timer);
    }

    private void release(int slot) {
        slots.vacate(slot);
        slots.forgetEntry(slot);
    }

    /** Files a slot, unless the entry that it has comes up soon enough. */
    private void fileBy(int slot, long dueTick) {
        int bucket = slots.bucketOf(slot);
        if (bucket == Slots.NO_ENTRY) {
            file(slot, dueTick);
        } else if (bucket != suspects && tickOf(bucket) > dueTick) {
            file(slot, dueTick);
            if (++staleEntries > size() / 4 + STALE_ENTRIES_IGNORED && sifting == NOT_SIFTING) {
                sifting = cursor;
            }
        }
    }

    private void file(int slot, long dueTick) {
        int bucket = bucketFor(dueTick);
        slots.setBucket(slot, bucket);
        buckets.push(bucket, slot);
    }

    private int bucketFor(long dueTick) {
        return dueTick <= cursor ? suspects : bucketOf(Math.min(dueTick, cursor + mask));
    }

    private int bucketOf(long tick) {
        return (int) tick & mask;
    }

    private long tickOf(int bucket) {
        return cursor + bucketOf(bucket - cursor);
    }
}
