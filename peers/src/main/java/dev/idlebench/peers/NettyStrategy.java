package dev.idlebench.peers;

import dev.idlebench.spi.Accuracy;
import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Settings;

/** {@code netty}: the heap of scheduled tasks in an event loop. Exact. */
public final class NettyStrategy extends PeerStrategy {
    public NettyStrategy() {
        super("netty", "Netty's event-loop scheduler, used as IdleStateHandler uses it");
    }

    @Override
    public Accuracy accuracy(Settings settings) {
        return Accuracy.EXACT;
    }

    @Override
    public Evictor create(Settings settings) {
        return new PeerEvictor(settings, LazyNetty::new);
    }
}
