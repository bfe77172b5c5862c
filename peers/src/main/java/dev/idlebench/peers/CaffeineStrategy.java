package dev.idlebench.peers;

import dev.idlebench.spi.Accuracy;
import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Settings;

/** {@code caffeine}: a cache on Caffeine's timer wheel. Never early, but up to 1.07 s late at any finer tick. */
public final class CaffeineStrategy extends PeerStrategy {
    public CaffeineStrategy() {
        super("caffeine", "A Caffeine cache with variable expiry, with lazy touches");
    }

    @Override
    public Accuracy accuracy(Settings settings) {
        return new Accuracy(0, LazyCaffeine.period(settings));
    }

    @Override
    public Evictor create(Settings settings) {
        return new PeerEvictor(settings, LazyCaffeine::new);
    }
}
