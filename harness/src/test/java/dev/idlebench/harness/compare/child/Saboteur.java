package dev.idlebench.harness.compare.child;

import dev.idlebench.harness.catalog.Catalog;
import dev.idlebench.spi.Accuracy;
import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Settings;
import dev.idlebench.spi.Strategy;
import java.util.List;
import java.util.function.UnaryOperator;

/** A strategy that is an exact one with a fault laid over it. */
public record Saboteur(UnaryOperator<Evictor> fault, Accuracy declared) implements Strategy {
    @Override
    public String name() {
        return "saboteur";
    }

    @Override
    public String description() {
        return "Breaks a rule";
    }

    @Override
    public Accuracy accuracy(Settings settings) {
        return declared;
    }

    @Override
    public Evictor create(Settings settings) {
        return fault.apply(Catalog.load(List.of()).find("sorted-list").create(settings));
    }
}
