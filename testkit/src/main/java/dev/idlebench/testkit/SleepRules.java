package dev.idlebench.testkit;

import static dev.idlebench.testkit.support.Generators.between;
import static dev.idlebench.testkit.support.Generators.brief;
import static dev.idlebench.testkit.support.Generators.ints;
import static dev.idlebench.testkit.support.Nanos.MS;
import static net.jqwik.api.Combinators.combine;
import static org.assertj.core.api.Assertions.assertThat;

import dev.idlebench.spi.Settings;
import dev.idlebench.testkit.support.Generators;
import dev.idlebench.testkit.support.RelativeTime;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Rules 8 and 9: a caller who sleeps as told misses nothing, and time in which nothing happens is free. */
abstract class SleepRules extends ModelRules {
    /** Wake-ups allowed for one id besides a ring's turns: enough to cascade through every level of a wheel. */
    static final int CASCADES = 16;

    enum Call {
        TRACK,
        TOUCH,
        CANCEL
    }

    record Event(RelativeTime after, Call call, int id, RelativeTime timeout) {}

    @Property(tries = 60)
    void onlyTrackMakesAnAnswerTooLong(@ForAll("anySettings") Settings settings, @ForAll("events") List<Event> events) {
        Model model = new Model(strategy(), settings);
        SleepingLoop loop = new SleepingLoop(model);
        for (Event event : events) {
            loop.pass(event.after().nanos(settings) / 4);
            switch (event.call()) {
                case TRACK -> loop.track(event.id(), event.timeout().nanos(settings));
                case TOUCH -> model.touch(event.id());
                case CANCEL -> model.cancel(event.id());
            }
        }
        loop.pass(40 * settings.tick());
    }

    @Property(tries = 40)
    @Excusable(Excuse.FEW_WAKE_UPS)
    void emptyTicksCauseNoWakeUp(@ForAll("longTurns") Settings settings, @ForAll("longTimeouts") RelativeTime span) {
        long timeout = span.nanos(settings);
        long turn = Math.min(settings.typicalTimeout(), settings.tick() << 15);
        SleepingLoop loop = new SleepingLoop(new Model(strategy(), settings));
        loop.track(0, timeout);
        loop.sleepUntilEmpty(timeout / turn + CASCADES);
    }

    /** An evictor that steps through the 2^52 ticks of this gap never answers. */
    @Example
    @Excusable(Excuse.CHEAP_GAPS)
    void aGapCostsOnePassAtMost() {
        Model model = new Model(strategy(), new Settings(0, Settings.MIN_TICK, MS, 0));
        model.advance(Model.HORIZON / 4);
        model.track(0, MS);
        model.track(1, Model.HORIZON / 4);
        model.track(2, Long.MAX_VALUE);
        model.advance(Model.HORIZON);
        assertThat(model.drain()).containsExactlyInAnyOrder(0, 1);
    }

    @Provide
    Arbitrary<Settings> anySettings() {
        return Generators.settings().withoutEdgeCases();
    }

    @Provide
    Arbitrary<List<Event>> events() {
        return combine(brief(), Arbitraries.of(Call.class), ints(0, 3), brief())
                .as(Event::new)
                .list()
                .ofMaxSize(60)
                .withoutEdgeCases();
    }

    @Provide
    Arbitrary<Settings> longTurns() {
        return Generators.settings(Generators.spans(Arbitraries.of(80L, 600L, 5_000L, 40_000L), RelativeTime.Unit.TICKS))
                .withoutEdgeCases();
    }

    @Provide
    Arbitrary<RelativeTime> longTimeouts() {
        return Generators.spans(between(50, 50_000), RelativeTime.Unit.TICKS).withoutEdgeCases();
    }
}
