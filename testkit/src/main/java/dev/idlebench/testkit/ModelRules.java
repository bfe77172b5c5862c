package dev.idlebench.testkit;

import static dev.idlebench.testkit.support.Nanos.MS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.idlebench.spi.Settings;
import dev.idlebench.testkit.support.Nanos;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Rules 2 to 8. The model checks them all at every call; each property leans its scripts towards some of them. */
abstract class ModelRules extends ContractBase {
    @Property(tries = 100)
    void keepsItsAccuracyUnderOneTimeout(@ForAll("oneTimeout") Script script) {
        check(script);
    }

    @Property(tries = 200)
    void keepsItsAccuracyUnderMixedTimeouts(@ForAll("mixedTimeouts") Script script) {
        check(script);
    }

    @Property(tries = 150)
    void extremeTimeoutsAndGapsNeverOverflow(@ForAll("extremeTimes") Script script) {
        check(script);
    }

    @Property(tries = 50)
    void badArgumentsChangeNothing(@ForAll("badArguments") Script script) {
        check(script);
    }

    @Property(tries = 100)
    void callsMayComeBetweenThePollsOfADrain(@ForAll("interruptedDrains") Script script) {
        check(script);
    }

    @Property(tries = 8)
    void thousandsOfIdsMayFallDueTogether(@ForAll("crowds") Script script) {
        check(script);
    }

    @Example
    void hintsAreNoLimits() {
        Model model = new Model(strategy(), new Settings(0, 10 * MS, 1, 1));
        model.track(200_000, 500 * MS);
        model.track(0, 300 * MS);
        model.advance(Nanos.saturatedSum(500 * MS, model.accuracy().late()));
        assertThat(model.drain()).containsExactlyInAnyOrder(0, 200_000);
    }

    private void check(Script script) {
        script.run(model(script.settings()));
    }

    @Provide
    Arbitrary<Script> oneTimeout() {
        return Scripts.oneTimeout();
    }

    @Provide
    Arbitrary<Script> mixedTimeouts() {
        return Scripts.mixedTimeouts();
    }

    @Provide
    Arbitrary<Script> extremeTimes() {
        return Scripts.extremeTimes();
    }

    @Provide
    Arbitrary<Script> badArguments() {
        return Scripts.badArguments();
    }

    @Provide
    Arbitrary<Script> interruptedDrains() {
        return Scripts.interruptedDrains(40);
    }

    @Provide
    Arbitrary<Script> crowds() {
        return Scripts.interruptedDrains(4_000);
    }
}
