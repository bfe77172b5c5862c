package dev.idlebench.inobjects;

import dev.idlebench.peers.LinkedHashMapStrategy;
import dev.idlebench.spi.Strategy;
import dev.idlebench.testkit.EvictorContract;

final class ByIdTest extends EvictorContract {
    @Override
    protected Strategy strategy() {
        return Entrants.byId(new LinkedHashMapStrategy());
    }
}
