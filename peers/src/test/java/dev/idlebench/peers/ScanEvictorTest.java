package dev.idlebench.peers;

import dev.idlebench.spi.Strategy;
import dev.idlebench.testkit.EvictorContract;
import dev.idlebench.testkit.Excuse;
import java.util.Map;

final class ScanEvictorTest extends EvictorContract {
    @Override
    protected Strategy strategy() {
        return new ScanStrategy();
    }

    @Override
    protected Map<Excuse, String> excuses() {
        return Map.of(Excuse.FEW_WAKE_UPS, "a scan runs every tick");
    }

    @Override
    protected boolean isFairUnderOverload() {
        return true;
    }
}
