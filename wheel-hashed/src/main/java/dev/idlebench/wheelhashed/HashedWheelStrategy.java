package dev.idlebench.wheelhashed;

import dev.idlebench.spi.Accuracy;
import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Kind;
import dev.idlebench.spi.Settings;
import dev.idlebench.spi.Strategy;
import dev.idlebench.wheelcore.Table;
import java.util.Map;

/** {@code wheel-hashed}: a hierarchical wheel with lazy touches. Never early, and at most one tick late. */
public final class HashedWheelStrategy implements Strategy {
    private final Table table;

    /** Makes the strategy with {@code table=compact}. */
    public HashedWheelStrategy() {
        this(Table.COMPACT);
    }

    private HashedWheelStrategy(Table table) {
        this.table = table;
    }

    @Override
    public String name() {
        return "wheel-hashed";
    }

    @Override
    public String description() {
        return "Levels of 64 buckets with occupancy bitmaps; a touch only stores the time";
    }

    @Override
    public Kind kind() {
        return Kind.TUNED;
    }

    @Override
    public Map<String, String> parameters() {
        return Map.of(Table.PARAMETER, table.toString());
    }

    @Override
    public Strategy with(String parameter, String value) {
        return parameter.equals(Table.PARAMETER)
                ? new HashedWheelStrategy(Table.parse(value))
                : Strategy.super.with(parameter, value);
    }

    @Override
    public Accuracy accuracy(Settings settings) {
        return new Accuracy(0, settings.tick());
    }

    @Override
    public Evictor create(Settings settings) {
        return new HashedWheel(settings, table);
    }
}
