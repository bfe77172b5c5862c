package dev.idlebench.testkit;

import dev.idlebench.spi.Accuracy;
import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Kind;
import dev.idlebench.spi.Settings;
import dev.idlebench.spi.Strategy;
import dev.idlebench.testkit.support.Nanos;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;

record TestStrategy(Kind kind, Function<Settings, Accuracy> bounds, Function<Settings, Evictor> factory)
        implements Strategy {
    static Strategy exact(Kind kind, Function<Settings, Evictor> factory) {
        return new TestStrategy(kind, settings -> Accuracy.EXACT, factory);
    }

    /** One that declares this accuracy, and is late by a function of each id's timeout. */
    static Strategy late(Accuracy declared, LongUnaryOperator lateness) {
        return new TestStrategy(Kind.OTHER, settings -> declared, settings -> new PlainEvictor(settings) {
            @Override
            public void track(int id, long now, long timeout) {
                Evictor.checkTrack(id, timeout);
                super.track(id, now, Nanos.saturatedSum(timeout, lateness.applyAsLong(timeout)));
            }
        });
    }

    @Override
    public String name() {
        return "test";
    }

    @Override
    public String description() {
        return "A subject for the contract's own tests.";
    }

    @Override
    public Accuracy accuracy(Settings settings) {
        return bounds.apply(settings);
    }

    @Override
    public Evictor create(Settings settings) {
        return factory.apply(settings);
    }
}
