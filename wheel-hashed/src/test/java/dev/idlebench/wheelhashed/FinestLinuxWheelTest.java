package dev.idlebench.wheelhashed;

import dev.idlebench.spi.Strategy;
import dev.idlebench.testkit.EvictorContract;

/** The whole contract at the shift with the most levels. */
final class FinestLinuxWheelTest extends EvictorContract {
    @Override
    protected Strategy strategy() {
        return new LinuxWheelStrategy().with("shift", "1");
    }

    @Override
    protected boolean isFairUnderOverload() {
        return true;
    }
}
