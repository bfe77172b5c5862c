import org.jspecify.annotations.NullMarked;

/** Closes a server's silent connections: see {@link dev.idlebench.idle.IdleConnections}. */
@NullMarked
module dev.idlebench.idle {
    requires static org.jspecify;

    exports dev.idlebench.idle;
}
