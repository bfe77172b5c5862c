import org.jspecify.annotations.NullMarked;

/** The interface of an idle-connection evictor, and the parts that tuned ones share. */
@NullMarked
module dev.idlebench.spi {
    requires static org.jspecify;

    exports dev.idlebench.spi;
    exports dev.idlebench.spi.support;
}
