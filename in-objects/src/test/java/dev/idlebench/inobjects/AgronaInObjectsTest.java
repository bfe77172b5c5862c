package dev.idlebench.inobjects;

import dev.idlebench.spi.Strategy;
import dev.idlebench.testkit.EvictorContract;
import dev.idlebench.testkit.Excuse;
import java.util.Map;

final class AgronaInObjectsTest extends EvictorContract {
    @Override
    protected Strategy strategy() {
        return EntrantsTest.named("agrona");
    }

    @Override
    protected Map<Excuse, String> excuses() {
        return Map.of(Excuse.FEW_WAKE_UPS, "the wheel cannot tell when its next timer is due");
    }
}
