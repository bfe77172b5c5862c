package dev.idlebench.peers;

import dev.idlebench.peers.jdk.LinkedHashMapEvictor;
import dev.idlebench.spi.Accuracy;
import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Settings;

/** {@code linked-hash-map}: the JDK's own least-recently-used order. Exact. */
public final class LinkedHashMapStrategy extends PeerStrategy {
    public LinkedHashMapStrategy() {
        super("linked-hash-map", "An access-ordered LinkedHashMap for each timeout, as in Kafka's selector");
    }

    @Override
    public Accuracy accuracy(Settings settings) {
        return Accuracy.EXACT;
    }

    @Override
    public Evictor create(Settings settings) {
        return new LinkedHashMapEvictor(settings);
    }
}
