package dev.idlebench.peers;

import dev.idlebench.spi.Strategy;
import dev.idlebench.testkit.EvictorContract;
import dev.idlebench.testkit.Excuse;
import java.util.Map;

final class AgronaEvictorTest extends EvictorContract {
    @Override
    protected Strategy strategy() {
        return new AgronaStrategy();
    }

    @Override
    protected Map<Excuse, String> excuses() {
        return Map.of(Excuse.FEW_WAKE_UPS, "the wheel cannot tell when its next timer is due");
    }

    @Override
    protected boolean isFairUnderOverload() {
        return true;
    }
}
