package dev.idlebench.wheelhashed;

import dev.idlebench.spi.Accuracy;
import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Kind;
import dev.idlebench.spi.Settings;
import dev.idlebench.spi.Strategy;
import java.util.Map;

/**
 * {@code wheel-linux}: a hierarchical wheel that never cascades. Never early, and late by up to a tick or
 * 2<sup>shift</sup> / 63 of the timeout. The parameter {@code shift} is from 1 to 6; at 6 a slot is as wide as the whole
 * level below.
 */
public final class LinuxWheelStrategy implements Strategy {
    private static final String SHIFT = "shift";

    private final int shift;

    /** Makes the strategy with {@code shift=3}, which is up to about an eighth late. */
    public LinuxWheelStrategy() {
        this(3);
    }

    private LinuxWheelStrategy(int shift) {
        this.shift = shift;
    }

    @Override
    public String name() {
        return "wheel-linux";
    }

    @Override
    public String description() {
        return "Levels of 64 slots, each " + (1 << shift) + " times as coarse; rounds up and never cascades";
    }

    @Override
    public String family() {
        return "wheel-hashed";
    }

    @Override
    public Kind kind() {
        return Kind.CLASSIC;
    }

    @Override
    public Map<String, String> parameters() {
        return Map.of(SHIFT, Integer.toString(shift));
    }

    @Override
    public Strategy with(String parameter, String value) {
        if (!parameter.equals(SHIFT)) {
            return Strategy.super.with(parameter, value);
        }
        if (!value.strip().matches("[1-6]")) {
            throw new IllegalArgumentException(SHIFT + " must be a whole number from 1 to 6, not \"" + value + "\"");
        }
        return new LinuxWheelStrategy(Integer.parseInt(value.strip()));
    }

    @Override
    public Accuracy accuracy(Settings settings) {
        // A timeout above the lowest level is longer than REACH slots of the level below its own.
        return new Accuracy(0, settings.tick(), (double) (1 << shift) / LinuxWheel.REACH);
    }

    @Override
    public Evictor create(Settings settings) {
        return new LinuxWheel(settings, shift);
    }
}
