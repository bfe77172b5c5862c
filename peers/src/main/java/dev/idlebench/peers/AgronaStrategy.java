package dev.idlebench.peers;

import dev.idlebench.spi.Accuracy;
import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Kind;
import dev.idlebench.spi.Settings;
import dev.idlebench.spi.Strategy;

/** {@code agrona}: Aeron's timer wheel. Never early, at most one tick late. */
public final class AgronaStrategy implements Strategy {
    @Override
    public String name() {
        return "agrona";
    }

    @Override
    public String description() {
        return "Agrona's DeadlineTimerWheel, with lazy touches";
    }

    @Override
    public Kind kind() {
        return Kind.PEER;
    }

    @Override
    public Accuracy accuracy(Settings settings) {
        return new Accuracy(0, settings.tick());
    }

    @Override
    public Evictor create(Settings settings) {
        return new PeerEvictor(settings, LazyAgrona::new);
    }
}
