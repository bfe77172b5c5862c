package dev.idlebench.netty;

import static dev.idlebench.netty.LoopClock.NEVER;
import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The channels of a loop, each in a slot with the time of its next check, and which of them comes first. */
final class Agenda {
    // Only the checks before the horizon are kept in order, in a heap. When the horizon is reached, a sweep over the
    // table moves it on by a fraction of the usual timeout. The sweep asks each channel that it would put in the heap
    // for its true deadline, and most have been active since, so they cost one store and never get there.
    //
    // Invariant: every slot whose time is before the horizon is in the heap with that time, unless a sweep is under way
    // or the heap is overgrown, which calls for one. An entry with another time is stale, and is dropped in its turn.

    static final int NONE = -1;
    private static final long AT_ONCE = 0; // No clock reads less.
    /** Up to so many channels all stay in the heap, and the loop never wakes for a sweep. */
    private static final int FEW = 256;

    private static final int SLOTS_PER_PASS = 8192;
    private static final int SWEEPS_PER_TIMEOUT = 8;
    private static final int SAMPLES = 16;
    private static final int BATCH = 64;
    // The tables stay this short of a power of two, or their headers would take another whole region of a G1 heap.
    private static final int SHORTFALL = 8;

    private final LoopTimers loop;
    private final TimeHeap heap = new TimeHeap();
    private final int[] batch = new int[BATCH];
    private @Nullable ChannelTimers[] channels = new ChannelTimers[SHORTFALL];
    private long[] times = new long[SHORTFALL]; // Negative in a free slot, where it links to the next free one.
    private int firstFree = NONE;
    private int slots;
    private int size;
    private long horizon = NEVER;
    private int cursor = NONE;
    private int heapLimit = FEW;

    @SuppressWarnings("UnusedVariable") // It keeps the loads that fill it from being optimised away.
    private long loaded;

    Agenda(LoopTimers loop) {
        this.loop = loop;
    }

    int size() {
        return size;
    }

    @Nullable
    ChannelTimers channel(int slot) {
        return channels[slot];
    }

    long time(int slot) {
        return times[slot];
    }

    int add(ChannelTimers channel) {
        int slot = firstFree;
        if (slot != NONE) {
            firstFree = (int) times[slot];
        } else {
            if (slots == times.length) {
                channels = Arrays.copyOf(channels, 2 * slots + SHORTFALL);
                times = Arrays.copyOf(times, 2 * slots + SHORTFALL);
            }
            slot = slots++;
        }
        size++;
        channels[slot] = channel;
        move(slot, channel.nextCheck());
        return slot;
    }

    void remove(int slot) {
        channels[slot] = null;
        times[slot] = Long.MIN_VALUE | firstFree;
        firstFree = slot;
        size--;
    }

    void move(int slot, long time) {
        times[slot] = time;
        if (time < horizon && !overgrown()) {
            heap.add(time, slot);
        }
    }

    /** Returns the slot with the earliest time, or {@code NONE} if it takes a sweep to tell. */
    int first() {
        if (sweepIsDue()) {
            return NONE;
        }
        while (heap.size() > 0 && times[heap.firstSlot()] != heap.firstTime()) {
            heap.removeFirst();
        }
        return heap.size() == 0 ? NONE : heap.firstSlot();
    }

    /** Returns when the first slot or a sweep is due. */
    long nextTime() {
        if (sweepIsDue()) {
            return AT_ONCE;
        }
        int first = first();
        return first == NONE ? horizon : times[first];
    }

    /** Does a bounded part of a sweep, and returns whether that ended it. */
    boolean sweep(long now) {
        if (cursor == NONE) {
            cursor = 0;
            heap.clear();
            horizon = size <= FEW ? NEVER : LoopClock.after(now, usualTimeout() / SWEEPS_PER_TIMEOUT);
        }
        int end = Math.min(slots, cursor + SLOTS_PER_PASS);
        while (cursor < end) {
            refresh(gather(end));
        }
        if (cursor < slots) {
            return false;
        }
        cursor = NONE;
        heapLimit = 2 * heap.size() + Math.max(FEW, slots / SWEEPS_PER_TIMEOUT); // So much growth pays for a sweep.
        return true;
    }

    private boolean sweepIsDue() {
        return cursor != NONE || overgrown();
    }

    private boolean overgrown() {
        return cursor == NONE && heap.size() > heapLimit;
    }

    /** Fills the batch with slots before the horizon, and returns how many. */
    private int gather(int end) {
        int count = 0;
        int slot = cursor;
        for (; slot < end && count < BATCH; slot++) {
            long time = times[slot];
            batch[count] = slot;
            count += (int) (((time - horizon) & ~time) >>> 63); // 0 <= time < horizon, which no branch could predict.
        }
        cursor = slot;
        return count;
    }

    private void refresh(int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) { // Loading the whole batch first lets its cache misses overlap.
            ChannelTimers channel = requireNonNull(channels[batch[i]]);
            sum += channel.lastRead + channel.nextCheck();
        }
        loaded = sum;
        for (int i = 0; i < count; i++) {
            move(batch[i], requireNonNull(channels[batch[i]]).refresh(loop));
        }
    }

    /** The second shortest of a sample, so that neither a rare short timeout nor a rare long one sets the pace. */
    private long usualTimeout() {
        long shortest = NEVER;
        long second = NEVER;
        for (int slot = 0; slot < slots; slot += Math.max(1, slots / SAMPLES)) {
            ChannelTimers channel = channels[slot];
            long timeout = channel == null ? NEVER : channel.shortestTimeout();
            second = Math.min(second, Math.max(shortest, timeout));
            shortest = Math.min(shortest, timeout);
        }
        return second;
    }
}
