package dev.idlebench.peers;

import dev.idlebench.spi.Accuracy;
import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Kind;
import dev.idlebench.spi.Settings;
import dev.idlebench.spi.Strategy;

/** {@code kafka}: the broker's timing wheel. Never early, at most one tick late. */
public final class KafkaStrategy implements Strategy {
    @Override
    public String name() {
        return "kafka";
    }

    @Override
    public String description() {
        return "Kafka's hierarchical TimingWheel, with lazy touches";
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
        return new PeerEvictor(settings, LazyKafka::new);
    }
}
