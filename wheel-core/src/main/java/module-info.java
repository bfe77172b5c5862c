import org.jspecify.annotations.NullMarked;

/** What the two tuned wheels share: lazy touches, chunked buckets and the tables of due ticks. */
@NullMarked
module dev.idlebench.wheelcore {
    requires transitive dev.idlebench.spi;
    requires static org.jspecify;

    exports dev.idlebench.wheelcore;
}
