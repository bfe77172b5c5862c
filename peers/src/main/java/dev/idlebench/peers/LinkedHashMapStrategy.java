package dev.idlebench.peers;

import dev.idlebench.peers.jdk.LinkedHashMapEvictor;
import dev.idlebench.spi.Accuracy;
import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Kind;
import dev.idlebench.spi.Settings;
import dev.idlebench.spi.Strategy;

/** {@code linked-hash-map}: the JDK's own least-recently-used order. Exact. */
public final class LinkedHashMapStrategy implements Strategy {
    @Override
    public String name() {
        return "linked-hash-map";
    }

    @Override
    public String description() {
        return "An access-ordered LinkedHashMap for each timeout, as in Kafka's selector";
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
        return new LinkedHashMapEvictor(settings);
    }
}
