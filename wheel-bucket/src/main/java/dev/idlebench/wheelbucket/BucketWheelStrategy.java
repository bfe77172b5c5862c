package dev.idlebench.wheelbucket;

import dev.idlebench.spi.Accuracy;
import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Kind;
import dev.idlebench.spi.Settings;
import dev.idlebench.spi.Strategy;
import dev.idlebench.wheelcore.Table;
import java.util.Map;

/** {@code wheel-bucket}: one ring with lazy touches. Never early, and at most one tick late. */
public final class BucketWheelStrategy implements Strategy {
    private final Table table;

    /** Makes the strategy with {@code table=compact}. */
    public BucketWheelStrategy() {
        this(Table.COMPACT);
    }

    private BucketWheelStrategy(Table table) {
        this.table = table;
    }

    @Override
    public String name() {
        return "wheel-bucket";
    }

    @Override
    public String description() {
        return "One ring of buckets; a touch only stores the time";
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
                ? new BucketWheelStrategy(Table.parse(value))
                : Strategy.super.with(parameter, value);
    }

    @Override
    public Accuracy accuracy(Settings settings) {
        return new Accuracy(0, settings.tick());
    }

    @Override
    public Evictor create(Settings settings) {
        return new BucketWheel(settings, table);
    }
}
