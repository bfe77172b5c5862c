package dev.idlebench.peers;

import dev.idlebench.spi.Accuracy;
import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Settings;

/** {@code agrona}: Aeron's timer wheel. Never early, at most one tick late. */
public final class AgronaStrategy extends PeerStrategy {
    public AgronaStrategy() {
        super("agrona", "Agrona's DeadlineTimerWheel, with lazy touches");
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
