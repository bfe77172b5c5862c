package dev.idlebench.testkit;

import dev.idlebench.spi.Kind;
import dev.idlebench.spi.Strategy;

final class ExactStrategyTest extends EvictorContract {
    @Override
    protected Strategy strategy() {
        return TestStrategy.exact(Kind.TUNED, PlainEvictor::new);
    }

    @Override
    protected boolean isFairUnderOverload() {
        return true;
    }
}
