package dev.idlebench.testkit;

import dev.idlebench.spi.Accuracy;
import dev.idlebench.spi.Kind;
import dev.idlebench.spi.Strategy;
import dev.idlebench.testkit.support.Nanos;

/** The contract accepts a strategy that goes to the very edge of its declared accuracy, on either side. */
final class CoarseStrategyTest extends EvictorContract {
    @Override
    protected Strategy strategy() {
        return new TestStrategy(
                Kind.OTHER,
                settings -> new Accuracy(3 * settings.tick(), 2 * settings.tick()),
                settings -> new PlainEvictor(settings) {
                    @Override
                    long remaining(int id, long now) {
                        return Nanos.saturatedSum(super.remaining(id, now), (id % 2 == 0 ? -3 : 2) * settings.tick());
                    }
                });
    }
}
