package dev.idlebench.peers;

import dev.idlebench.spi.Accuracy;
import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Settings;
import dev.idlebench.spi.Strategy;
import dev.idlebench.wheelcore.Table;
import java.util.Map;

/** {@code agrona}: Aeron's timer wheel. Never early, at most one tick late. */
public final class AgronaStrategy extends PeerStrategy {
    private final Table table;

    public AgronaStrategy() {
        this(Table.WIDE);
    }

    private AgronaStrategy(Table table) {
        super("agrona", "Agrona's DeadlineTimerWheel, with lazy touches");
        this.table = table;
    }

    @Override
    public Map<String, String> parameters() {
        return Map.of(Table.PARAMETER, table.toString());
    }

    @Override
    public Strategy with(String parameter, String value) {
        return parameter.equals(Table.PARAMETER)
                ? new AgronaStrategy(Table.parse(value))
                : super.with(parameter, value);
    }

    @Override
    public Accuracy accuracy(Settings settings) {
        return new Accuracy(0, settings.tick());
    }

    @Override
    public Evictor create(Settings settings) {
        return switch (table) {
            case WIDE -> new PeerEvictor(settings, LazyAgrona::new);
            case COMPACT -> new CompactPeerEvictor(settings, LazyAgrona::new);
        };
    }
}
