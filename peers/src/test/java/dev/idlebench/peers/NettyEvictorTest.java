package dev.idlebench.peers;

import dev.idlebench.spi.Strategy;
import dev.idlebench.testkit.EvictorContract;

final class NettyEvictorTest extends EvictorContract {
    @Override
    protected Strategy strategy() {
        return new NettyStrategy();
    }

    @Override
    protected boolean isFairUnderOverload() {
        return true;
    }
}
