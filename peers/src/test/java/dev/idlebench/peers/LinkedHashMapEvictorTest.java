package dev.idlebench.peers;

import dev.idlebench.spi.Strategy;
import dev.idlebench.testkit.EvictorContract;

final class LinkedHashMapEvictorTest extends EvictorContract {
    @Override
    protected Strategy strategy() {
        return new LinkedHashMapStrategy();
    }

    @Override
    protected boolean isFairUnderOverload() {
        return true;
    }
}
