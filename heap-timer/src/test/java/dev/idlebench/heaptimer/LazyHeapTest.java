package dev.idlebench.heaptimer;

import static dev.idlebench.spi.Evictor.AGAIN;
import static dev.idlebench.spi.Evictor.NONE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.idlebench.spi.Accuracy;
import dev.idlebench.spi.Kind;
import dev.idlebench.spi.Settings;
import dev.idlebench.spi.Strategy;
import dev.idlebench.testkit.EvictorContract;
import dev.idlebench.testkit.Model;
import net.jqwik.api.Example;

final class LazyHeapTest extends EvictorContract {
    private static final long TICK = 1_000;
    private static final long TIMEOUT = 160 * TICK;
    private static final Settings SETTINGS = new Settings(0, TICK, TIMEOUT, 0);

    @Override
    protected Strategy strategy() {
        return new HeapStrategy();
    }

    @Override
    protected boolean isFairUnderOverload() {
        return true;
    }

    @Override
    protected boolean touchesLazily() {
        return true;
    }

    @Example
    void describesItself() {
        assertThat(strategy().name()).isEqualTo("heap-timer");
        assertThat(strategy().family()).isEqualTo("heap-timer");
        assertThat(strategy().kind()).isEqualTo(Kind.TUNED);
        assertThat(strategy().description()).contains("heap").hasLineCount(1);
        assertThat(strategy().accuracy(SETTINGS)).isEqualTo(Accuracy.EXACT);
    }

    @Example
    void oneWakeUpRefreshesTheStaleKeysOfATick() {
        assertLooksAhead(SETTINGS, TICK);
    }

    @Example
    void underACoarseTickTheLookAheadIsASixteenthOfTheTimeout() {
        assertLooksAhead(new Settings(0, Settings.MAX_TICK, TIMEOUT, 0), TIMEOUT / 16);
    }

    @Example
    void aTrueDeadlineWithinTheLookAheadEndsTheDrain() {
        Model model = new Model(strategy(), SETTINGS);
        model.track(0, TIMEOUT);
        model.advance(TIMEOUT - 1);
        assertThat(model.poll()).isEqualTo(NONE);
        assertThat(model.nanosUntilPoll()).isEqualTo(1);
        model.advance(1);
        assertThat(model.poll()).isZero();
    }

    @Example
    void aPollGivesUpAfter32Sifts() {
        assertThat(pollWithStaleKeys(31)).isEqualTo(NONE);
        assertThat(pollWithStaleKeys(32)).isEqualTo(AGAIN);
    }

    @Example
    void onlyAnEarlierDeadlineSiftsAtOnce() {
        Model model = new Model(strategy(), SETTINGS);
        model.track(0, TIMEOUT);
        model.track(0, 2 * TIMEOUT);
        assertThat(model.nanosUntilPoll()).isEqualTo(TIMEOUT);
        model.track(0, TIMEOUT / 2);
        assertThat(model.nanosUntilPoll()).isEqualTo(TIMEOUT / 2);
    }

    private void assertLooksAhead(Settings settings, long lookAhead) {
        Model model = new Model(strategy(), settings);
        model.track(0, TIMEOUT);
        model.track(1, TIMEOUT + lookAhead);
        model.track(2, TIMEOUT + lookAhead + 1);
        touchAllAndWait(model);
        assertThat(model.drain()).isEmpty();
        assertThat(model.nanosUntilPoll()).isEqualTo(lookAhead + 1);
    }

    private int pollWithStaleKeys(int count) {
        Model model = new Model(strategy(), SETTINGS);
        for (int id = 0; id < count; id++) {
            model.track(id, TIMEOUT);
        }
        touchAllAndWait(model);
        return model.poll();
    }

    private static void touchAllAndWait(Model model) {
        model.advance(TIMEOUT / 2);
        for (int id = 0; id < model.size(); id++) {
            model.touch(id);
        }
        model.advance(TIMEOUT / 2);
    }
}
