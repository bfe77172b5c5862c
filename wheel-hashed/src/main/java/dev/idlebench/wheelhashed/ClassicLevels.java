package dev.idlebench.wheelhashed;

import dev.idlebench.spi.Sketch;
import dev.idlebench.spi.Sketch.Entry;
import dev.idlebench.spi.Sketch.Place;
import dev.idlebench.spi.Sketch.Shape;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Wheels of 64 linked buckets, geared like the hands of a clock: one bucket spans a whole turn of the level below. */
final class ClassicLevels {
    // Read a tick as a number in base 64, with one level for each digit.
    // Invariant: a timer is on the level of the highest digit in which its due tick differs from the current tick,
    // in the bucket that this digit names. Buckets therefore come up in the order of their index.
    // When the current tick reaches a bucket that digit agrees too, and its timers cascade to lower levels.

    /** The tuned wheel has the same levels. */
    static final String CAPTION =
            "Levels of 64 slots, where a slot spans 1 tick on level 0 and 64 on level 1; empty ones are not shown";

    private static final int DIGIT_BITS = 6;
    private static final int SLOTS = 1 << DIGIT_BITS;

    /** Enough for 2^63 ns in ticks of 1 µs. */
    private static final int LEVELS = 9;

    /** The first timer of each bucket, at level × 64 + slot. */
    final @Nullable Timer[] heads = new Timer[LEVELS * SLOTS];

    /** The paper's wheel steps through every tick. Knowing the busy buckets lets the caller sleep instead. */
    private final BitSet busy = new BitSet(LEVELS * SLOTS);

    long currentTick;

    void link(Timer timer) {
        int highestBit = Long.SIZE - 1 - Long.numberOfLeadingZeros((timer.dueTick ^ currentTick) | 1);
        int level = highestBit / DIGIT_BITS;
        int slot = (int) (timer.dueTick >> (level * DIGIT_BITS)) & (SLOTS - 1);
        timer.bucket = level * SLOTS + slot;
        Timer head = heads[timer.bucket];
        if (head == null) {
            busy.set(timer.bucket);
        } else {
            head.previous = timer;
        }
        timer.previous = null;
        timer.next = head;
        heads[timer.bucket] = timer;
    }

    void unlink(Timer timer) {
        if (timer.previous == null) {
            heads[timer.bucket] = timer.next;
        } else {
            timer.previous.next = timer.next;
        }
        if (timer.next != null) {
            timer.next.previous = timer.previous;
        } else if (timer.previous == null) {
            busy.clear(timer.bucket);
        }
    }

    /** Turns the wheels until a timer is due and returns it, still linked. Returns null on reaching {@code tick}. */
    @Nullable
    Timer advance(long tick) {
        while (nextBusyTick() <= tick) {
            currentTick = nextBusyTick();
            int bucket = busy.nextSetBit(0);
            if (bucket < SLOTS) {
                return heads[bucket];
            }
            cascade(bucket);
        }
        currentTick = tick;
        return null;
    }

    /** Returns the tick at which the first busy bucket comes up, or {@code Long.MAX_VALUE} if there is none. */
    long nextBusyTick() {
        int bucket = busy.nextSetBit(0);
        return bucket == -1 ? Long.MAX_VALUE : startOf(bucket);
    }

    private long startOf(int bucket) {
        int shift = bucket / SLOTS * DIGIT_BITS;
        long higherDigits = (currentTick >> shift) & -SLOTS;
        return (higherDigits + bucket % SLOTS) << shift;
    }

    private void cascade(int bucket) {
        for (Timer timer = heads[bucket]; timer != null; timer = heads[bucket]) {
            unlink(timer);
            link(timer);
        }
    }

    Sketch sketch(long tickNanos) {
        List<Place> places = new ArrayList<>();
        for (int bucket : busy.stream().toArray()) {
            List<Entry> entries = new ArrayList<>();
            for (Timer timer = heads[bucket]; timer != null; timer = timer.next) {
                entries.add(new Entry(timer.id, timer.dueTick * tickNanos));
            }
            int level = bucket / SLOTS;
            places.add(new Place(
                    "level " + level + " slot " + bucket % SLOTS, level, startOf(bucket) * tickNanos, entries));
        }
        return new Sketch(Shape.WHEEL, CAPTION, places);
    }

    /** One connection, and its place in a bucket's doubly linked list. */
    static final class Timer {
        final int id;
        final long timeout;
        long dueTick;
        int bucket;

        @Nullable
        Timer previous;

        @Nullable
        Timer next;

        Timer(int id, long timeout) {
            this.id = id;
            this.timeout = timeout;
        }
    }
}
