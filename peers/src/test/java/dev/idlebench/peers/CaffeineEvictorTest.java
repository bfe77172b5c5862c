package dev.idlebench.peers;

import dev.idlebench.spi.Strategy;
import dev.idlebench.testkit.EvictorContract;
import dev.idlebench.testkit.Excuse;
import java.util.Map;

final class CaffeineEvictorTest extends EvictorContract {
    @Override
    protected Strategy strategy() {
        return new CaffeineStrategy();
    }

    @Override
    protected Map<Excuse, String> excuses() {
        return Map.of(Excuse.FEW_WAKE_UPS, "only a Scheduler hears of the next expiry, at a cost to every write");
    }

    @Override
    protected boolean isFairUnderOverload() {
        return true;
    }
}
