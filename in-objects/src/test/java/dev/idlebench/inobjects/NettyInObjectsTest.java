package dev.idlebench.inobjects;

import dev.idlebench.spi.Strategy;
import dev.idlebench.testkit.EvictorContract;

final class NettyInObjectsTest extends EvictorContract {
    @Override
    protected Strategy strategy() {
        return EntrantsTest.named("netty");
    }
}
