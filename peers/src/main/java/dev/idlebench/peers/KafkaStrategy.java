package dev.idlebench.peers;

import dev.idlebench.spi.Accuracy;
import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Settings;

/** {@code kafka}: the broker's timing wheel. Never early, at most one tick late. */
public final class KafkaStrategy extends PeerStrategy {
    public KafkaStrategy() {
        super("kafka", "Kafka's hierarchical TimingWheel, with lazy touches");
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
