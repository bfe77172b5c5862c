package dev.idlebench.testkit.support;

import dev.idlebench.spi.Accuracy;
import dev.idlebench.spi.Settings;
import dev.idlebench.spi.Strategy;
import java.time.Duration;

/** Refuses bounds so loose that the clock would run out before the contract could hold a strategy to them. */
public final class DeclaredBounds {
    private static final int MOST_TIMEOUTS = 10;
    private static final int MOST_YEARS = 10;
    private static final long YEAR = Duration.ofDays(365).toNanos();

    private DeclaredBounds() {}

    /** Returns the strategy's accuracy, or throws an {@link AssertionError}. */
    public static Accuracy of(Strategy strategy, Settings settings) {
        Accuracy accuracy = strategy.accuracy(settings);
        long loosest = Math.max(MOST_YEARS * YEAR, Nanos.saturatedProduct(MOST_TIMEOUTS, settings.typicalTimeout()));
        if (accuracy.early() > loosest || accuracy.late() > loosest || accuracy.lateShare() > MOST_TIMEOUTS) {
            throw new AssertionError(strategy.name() + " declares " + accuracy + ", which is too loose to check."
                    + " Declare the bounds that it keeps: early and late of at most " + MOST_YEARS + " years or "
                    + MOST_TIMEOUTS + " typical timeouts, and a lateShare of at most " + MOST_TIMEOUTS + "; "
                    + settings);
        }
        return accuracy;
    }
}
