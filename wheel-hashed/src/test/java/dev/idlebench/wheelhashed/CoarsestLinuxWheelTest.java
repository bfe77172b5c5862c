package dev.idlebench.wheelhashed;

import dev.idlebench.spi.Strategy;
import dev.idlebench.testkit.EvictorContract;

/** The whole contract at the shift with a share above the whole timeout. */
final class CoarsestLinuxWheelTest extends EvictorContract {
    @Override
    protected Strategy strategy() {
        return new LinuxWheelStrategy().with("shift", "6");
    }

    @Override
    protected boolean isFairUnderOverload() {
        return true;
    }
}
