package dev.idlebench.wheelhashed;

import dev.idlebench.spi.Settings;
import dev.idlebench.spi.Sketch;
import dev.idlebench.wheelcore.LazyWheel;
import dev.idlebench.wheelcore.Table;
import java.util.Optional;

/**
 * Varghese and Lauck's hierarchical wheel: nine levels of 64 buckets, whatever the tick and the timeout. A bucket spans
 * one tick on the lowest level, and 64 times as many on each level above.
 *
 * <ul>
 *   <li><b>Track</b> notes the tick at which the id is due, and pushes the id into a bucket that spans it: the further
 *       off, the higher the level. An id that is in a bucket already stays there, unless it is now due sooner.
 *   <li><b>Touch</b> notes a later tick, in one store, and <b>cancel</b> marks the id as gone. Neither moves it.
 *   <li><b>Poll</b> takes a batch of ids from the first occupied bucket, once its span has begun. One that is due is
 *       evicted, one that was cancelled is dropped, and any other is filed anew: if untouched, on a lower level.
 * </ul>
 *
 * <p>The code of these calls is in {@link LazyWheel}, in the module wheel-core, with {@code DueTicks} for the notes and
 * {@code Buckets} for the ids. This class says which bucket stands for which tick.
 */
final class HashedWheel extends LazyWheel {
    // Read a tick as digits in base 64. An id waits on the level of the highest digit in which its tick differs from
    // the cursor, in the slot named by that digit. When the cursor reaches the start of the slot, the id is filed anew,
    // which is the cascade. So every occupied bucket starts after those with lower numbers, and the occupancy bitmap
    // finds the next one.

    private static final int DIGIT_BITS = 6;
    private static final int SLOTS = 1 << DIGIT_BITS;
    // 64^9 ticks of 1 µs are more than 2^63 ns.
    private static final int LEVELS = 9;

    private long cursor;
    private int nextBucket;
    private long nextTick = Long.MAX_VALUE;

    HashedWheel(Settings settings, Table table) {
        super(settings, LEVELS * SLOTS, table);
    }

    @Override
    protected long nextTick() {
        return nextTick;
    }

    @Override
    protected int turnTo(long nowTick) {
        if (nextTick <= nowTick && buckets.isEmpty(nextBucket)) {
            nextBucket = buckets.nextOccupied(0);
            nextTick = nextBucket < 0 ? Long.MAX_VALUE : startOf(nextBucket);
        }
        if (nextTick > nowTick) {
            return NONE;
        }
        cursor = nextTick;
        return nextBucket;
    }

    @Override
    protected int bucketFor(long tick) {
        int highestBit = Long.SIZE - 1 - Long.numberOfLeadingZeros(tick ^ cursor);
        int level = highestBit / DIGIT_BITS;
        return level * SLOTS + ((int) (tick >>> (level * DIGIT_BITS)) & (SLOTS - 1));
    }

    @Override
    protected int admit(long tick, long nowTick) {
        if (nowTick < nextTick) {
            cursor = nowTick; // From a stale cursor the id could land in a slot that has already started.
        }
        int bucket = bucketFor(tick);
        long start = startOf(bucket);
        if (start < nextTick) {
            nextBucket = bucket;
            nextTick = start;
        }
        return bucket;
    }

    private long startOf(int bucket) {
        int shift = bucket / SLOTS * DIGIT_BITS;
        long higherDigits = cursor >>> shift & -SLOTS;
        return (higherDigits + bucket % SLOTS) << shift;
    }

    @Override
    public Optional<Sketch> sketch() {
        return sketchBuckets(
                ClassicLevels.CAPTION,
                bucket -> "level " + bucket / SLOTS + " slot " + bucket % SLOTS,
                bucket -> bucket / SLOTS,
                this::startOf);
    }
}
