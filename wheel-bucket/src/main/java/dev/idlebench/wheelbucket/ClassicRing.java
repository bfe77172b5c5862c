package dev.idlebench.wheelbucket;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A ring of sets of entries. Each tick drops the next bucket. */
final class ClassicRing {
    // muduo wakes on every tick. Knowing the busy buckets lets the caller sleep through the empty ones.
    // Invariant: each busy bucket is dropped at the first of its ticks from nextDrop on.

    private static final long NEVER = Long.MAX_VALUE;

    /** Stands in for every empty bucket, so that an idle ring holds no tables. */
    private static final Set<ClassicEntry> EMPTY = Collections.emptySet();

    private final List<Set<ClassicEntry>> buckets;
    private final BitSet busy = new BitSet();
    private long nextDrop = NEVER;
    private long skippedTicks;

    ClassicRing(int length) {
        buckets = new ArrayList<>(Collections.nCopies(length, EMPTY));
    }

    int length() {
        return buckets.size();
    }

    /** Returns the tick that drops the oldest busy bucket, or {@code Long.MAX_VALUE} if there is none. */
    long nextDrop() {
        return nextDrop;
    }

    Set<ClassicEntry> bucketAt(int slot) {
        return buckets.get(slot);
    }

    /** Returns the tick that drops a busy bucket. */
    long dropOf(int slot) {
        return firstTickOf(slot, nextDrop);
    }

    /** Puts the entry in the bucket of its due tick. Returns false if it was there already. */
    boolean add(ClassicEntry entry, long currentTick) {
        // While drops are behind, the newest bucket is the one before the oldest. Going round would jump the queue.
        int slot = slotOf(nextDrop < currentTick ? Math.min(entry.dueTick, nextDrop + length() - 1) : entry.dueTick);
        if (!busy.get(slot)) {
            busy.set(slot);
            buckets.set(slot, new HashSet<>());
            nextDrop = Math.min(nextDrop, firstTickOf(slot, currentTick + 1));
        }
        return buckets.get(slot).add(entry);
    }

    /** Takes out the oldest busy bucket, whose tick must have come. */
    Set<ClassicEntry> dropOldest(long currentTick) {
        // However long the gap, its last turn visits every bucket. Skip the ticks before that turn, but no bucket.
        long tick = Math.max(nextDrop, currentTick - length() + 1);
        skippedTicks += tick - nextDrop;
        Set<ClassicEntry> oldest = release(slotOf(tick));
        nextDrop = firstBusyTick(tick);
        return oldest;
    }

    void removeCancelled() {
        for (int slot = busy.nextSetBit(0); slot != -1; slot = busy.nextSetBit(slot + 1)) {
            Set<ClassicEntry> bucket = buckets.get(slot);
            bucket.removeIf(entry -> entry.cancelled);
            if (bucket.isEmpty()) {
                release(slot);
            }
        }
        nextDrop = firstBusyTick(nextDrop);
    }

    private Set<ClassicEntry> release(int slot) {
        busy.clear(slot);
        return buckets.set(slot, EMPTY);
    }

    private long firstBusyTick(long from) {
        if (busy.isEmpty()) {
            return NEVER;
        }
        int slot = busy.nextSetBit(slotOf(from));
        return firstTickOf(slot == -1 ? busy.nextSetBit(0) : slot, from);
    }

    private long firstTickOf(int slot, long from) {
        return from + Math.floorMod(slot - slotOf(from), length());
    }

    int slotOf(long tick) {
        return Math.floorMod(tick - skippedTicks, length());
    }
}
