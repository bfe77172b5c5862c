import org.jspecify.annotations.NullMarked;

/** Idle timers in a hierarchical hashed wheel. */
@NullMarked
module dev.idlebench.wheelhashed {
    requires transitive dev.idlebench.spi;
    requires dev.idlebench.wheelcore;
    requires static org.jspecify;

    exports dev.idlebench.wheelhashed;

    provides dev.idlebench.spi.Strategy with
            dev.idlebench.wheelhashed.ClassicHashedWheelStrategy,
            dev.idlebench.wheelhashed.HashedWheelStrategy,
            dev.idlebench.wheelhashed.LinuxWheelStrategy;
}
