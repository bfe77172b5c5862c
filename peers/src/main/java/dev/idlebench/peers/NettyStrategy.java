package dev.idlebench.peers;

import dev.idlebench.spi.Accuracy;
import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Kind;
import dev.idlebench.spi.Settings;
import dev.idlebench.spi.Strategy;

/** {@code netty}: the heap of scheduled tasks in an event loop. Exact. */
public final class NettyStrategy implements Strategy {
    @Override
    public String name() {
        return "netty";
    }

    @Override
    public String description() {
        return "Netty's event-loop scheduler, used as IdleStateHandler uses it";
    }

    @Override
    public Kind kind() {
        return Kind.PEER;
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
