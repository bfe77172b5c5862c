import org.jspecify.annotations.NullMarked;

/** The interface of an idle-connection evictor, and a few parts to build one from. */
@NullMarked
module dev.idlebench.spi {
    requires static org.jspecify;

    exports dev.idlebench.spi;
    exports dev.idlebench.spi.support;
}
