package dev.idlebench.testkit.support;

import dev.idlebench.spi.Settings;

/** A length of time that keeps its meaning under any settings, so that the two shrink apart. */
public record RelativeTime(long count, Unit unit, int plusNanos) {
    public enum Unit {
        NANOS,
        SEVENTHS_OF_A_TICK,
        TICKS,
        TYPICAL_TIMEOUTS
    }

    /** Returns from 1 to {@code Long.MAX_VALUE}. */
    public long nanos(Settings settings) {
        long each = switch (unit) {
            case NANOS -> 1;
            case SEVENTHS_OF_A_TICK -> settings.tick() / 7;
            case TICKS -> settings.tick();
            case TYPICAL_TIMEOUTS -> settings.typicalTimeout();
        };
        return Math.max(1, Nanos.saturatedSum(Nanos.saturatedProduct(count, each), plusNanos));
    }

    @Override
    public String toString() {
        return count == 0 ? "1 ns" : count + " " + unit + (plusNanos == 0 ? "" : " + " + plusNanos + " ns");
    }
}
