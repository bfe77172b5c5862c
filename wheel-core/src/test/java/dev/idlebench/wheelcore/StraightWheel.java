package dev.idlebench.wheelcore;

import dev.idlebench.spi.Settings;
import dev.idlebench.spi.Sketch;
import java.util.Optional;

/** The simplest wheel: a bucket for each of the first 100 ticks, and no second turn. */
final class StraightWheel extends LazyWheel {
    private long nextTick = Long.MAX_VALUE;
    int admissions;
    long lastAdmittedAt;

    StraightWheel(Settings settings) {
        super(settings, 100);
    }

    @Override
    public Optional<Sketch> sketch() {
        return sketchBuckets("Straight", bucket -> "bucket " + bucket, bucket -> 0, bucket -> bucket);
    }

    @Override
    protected long nextTick() {
        return nextTick;
    }

    @Override
    protected int turnTo(long nowTick) {
        int bucket = buckets.nextOccupied(0);
        nextTick = bucket < 0 ? Long.MAX_VALUE : bucket;
        return nextTick <= nowTick ? bucket : NONE;
    }

    @Override
    protected int bucketFor(long tick) {
        return Math.toIntExact(tick);
    }

    @Override
    protected int admit(long tick, long nowTick) {
        admissions++;
        lastAdmittedAt = nowTick;
        nextTick = Math.min(nextTick, tick);
        return bucketFor(tick);
    }
}
