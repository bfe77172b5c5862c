package dev.idlebench.peers;

import dev.idlebench.spi.Strategy;
import dev.idlebench.testkit.EvictorContract;

final class KafkaEvictorTest extends EvictorContract {
    @Override
    protected Strategy strategy() {
        return new KafkaStrategy();
    }

    @Override
    protected boolean isFairUnderOverload() {
        return true;
    }
}
