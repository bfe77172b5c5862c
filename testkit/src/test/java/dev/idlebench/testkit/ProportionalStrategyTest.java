package dev.idlebench.testkit;

import dev.idlebench.spi.Accuracy;
import dev.idlebench.spi.Strategy;

/** The contract accepts a strategy that is as late as its share allows, so that ids go out of their deadlines' order. */
final class ProportionalStrategyTest extends EvictorContract {
    @Override
    protected Strategy strategy() {
        Accuracy accuracy = new Accuracy(0, 700, 2.5);
        return TestStrategy.late(accuracy, accuracy::lateFor);
    }

    @Override
    protected boolean isFairUnderOverload() {
        return true;
    }
}
