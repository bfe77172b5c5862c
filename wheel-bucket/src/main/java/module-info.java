import org.jspecify.annotations.NullMarked;

/** Idle timers in a ring of buckets. */
@NullMarked
module dev.idlebench.wheelbucket {
    requires transitive dev.idlebench.spi;
    requires dev.idlebench.wheelcore;
    requires static org.jspecify;

    exports dev.idlebench.wheelbucket;

    provides dev.idlebench.spi.Strategy with
            dev.idlebench.wheelbucket.ClassicBucketWheelStrategy,
            dev.idlebench.wheelbucket.BucketWheelStrategy;
}
