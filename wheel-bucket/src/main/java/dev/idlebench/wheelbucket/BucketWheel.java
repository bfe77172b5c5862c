package dev.idlebench.wheelbucket;

import dev.idlebench.spi.Settings;
import dev.idlebench.spi.Sketch;
import dev.idlebench.wheelcore.LazyWheel;
import dev.idlebench.wheelcore.Table;
import java.util.Optional;

/**
 * One ring with a bucket for each tick, long enough for the typical timeout.
 *
 * <ul>
 *   <li><b>Track</b> notes the tick at which the id is due, and pushes the id into that tick's bucket, or into the
 *       furthest if the ring is too short. An id that is in a bucket already stays there, unless it is now due sooner.
 *   <li><b>Touch</b> notes a later tick, in one store, and <b>cancel</b> marks the id as gone. Neither moves it.
 *   <li><b>Poll</b> turns to the next occupied bucket whose tick has come, and takes a batch of ids from it. One that is
 *       due is evicted, one that was cancelled is dropped, and any other goes to the bucket of its due tick.
 * </ul>
 *
 * <p>The code of these calls is in {@link LazyWheel}, in the module wheel-core, with {@code DueTicks} for the notes and
 * {@code Buckets} for the ids. This class says which bucket stands for which tick.
 */
final class BucketWheel extends LazyWheel {
    // Invariant: the buckets stand for the ticks from nextTick to nextTick + mask. Bringing nextTick forward can make
    // a bucket come up a turn too soon, which is harmless: its ids are filed anew.
    // The sweep takes the buckets in ring order however far it lags, so none waits for more than one turn.

    private static final int MIN_BUCKETS = 1 << 8;
    private static final int MAX_BUCKETS = 1 << 16;

    private final int mask;
    private long nextTick = Long.MAX_VALUE;
    private long skippedTicks;

    BucketWheel(Settings settings, Table table) {
        super(settings, bucketCount(settings), table);
        mask = bucketCount(settings) - 1;
    }

    private static int bucketCount(Settings settings) {
        // A deadline is rounded up and the present down, so a timeout can reach two ticks further than it is long.
        long reach = settings.typicalTimeout() / settings.tick() + 2;
        return (int) Math.max(MIN_BUCKETS, Math.min(2 * Long.highestOneBit(reach), MAX_BUCKETS));
    }

    @Override
    protected long nextTick() {
        return nextTick;
    }

    @Override
    protected int turnTo(long nowTick) {
        if (nextTick > nowTick) {
            return NONE;
        }
        // However long the gap, one turn visits everything. Skip the ticks before that turn, but no bucket.
        long skip = Math.max(0, nowTick - mask - nextTick);
        nextTick += skip;
        skippedTicks += skip;
        int from = bucketAt(nextTick);
        int bucket = buckets.nextOccupied(from);
        if (bucket < 0) {
            bucket = buckets.nextOccupied(0);
        }
        nextTick = bucket < 0 ? Long.MAX_VALUE : nextTick + ((bucket - from) & mask);
        return nextTick <= nowTick ? bucket : NONE;
    }

    @Override
    protected int bucketFor(long tick) {
        return bucketAt(Math.min(tick, nextTick + mask));
    }

    @Override
    protected int admit(long tick, long nowTick) {
        nextTick = Math.min(nextTick, tick);
        return bucketFor(tick);
    }

    private int bucketAt(long tick) {
        return (int) (tick - skippedTicks) & mask;
    }

    @Override
    public Optional<Sketch> sketch() {
        return sketchBuckets(
                "A ring of " + (mask + 1) + " buckets, one for each tick; empty ones are not shown",
                bucket -> "bucket " + bucket,
                bucket -> 0,
                bucket -> nextTick + ((bucket - bucketAt(nextTick)) & mask));
    }
}
