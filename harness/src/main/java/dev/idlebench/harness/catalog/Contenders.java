package dev.idlebench.harness.catalog;

import dev.idlebench.harness.results.Contender;
import dev.idlebench.harness.results.Contender.Role;
import dev.idlebench.spi.Accuracy;
import dev.idlebench.spi.Strategy;

/** Describes a strategy for the results. */
public final class Contenders {
    private Contenders() {}

    public static Contender of(Strategy strategy, Accuracy declared) {
        return new Contender(
                strategy.name(),
                strategy.family(),
                roleOf(strategy),
                strategy.description(),
                declared.early(),
                declared.late(),
                declared.lateShare());
    }

    public static Role roleOf(Strategy strategy) {
        if (strategy instanceof Floor) {
            return Role.CONTROL;
        }
        if (Catalog.LIBRARY.equals(strategy)) {
            return Role.LIBRARY;
        }
        return switch (strategy.kind()) {
            case CLASSIC -> Role.CLASSIC;
            case TUNED -> Role.TUNED;
            case PEER -> Role.PEER;
            case BASELINE -> Role.BASELINE;
            case OTHER -> Role.OTHER;
        };
    }
}
