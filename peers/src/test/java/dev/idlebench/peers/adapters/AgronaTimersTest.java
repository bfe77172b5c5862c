package dev.idlebench.peers.adapters;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idlebench.peers.AgronaStrategy;
import dev.idlebench.spi.Settings;
import dev.idlebench.testkit.Model;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class AgronaTimersTest {
    private static final long SECOND = 1_000_000_000;
    private static final long TIMEOUT = 60 * SECOND;

    /** Left to itself the wheel would give each of its 32,768 spokes 16,384 slots: 4 GB. */
    @Test
    void aBurstOfEqualDeadlinesKeepsMemoryLinear() {
        AgronaTimers timers = new AgronaTimers(new Settings(0, SECOND, TIMEOUT, 200_000), (id, timerId) -> {});
        for (int id = 0; id < 10_000; id++) {
            timers.schedule(id, TIMEOUT);
        }
        assertThat(timers.shape().slots()).isBetween(10_000, 32 * 200_000);
    }

    @Test
    void aTimerCanBeStoppedAfterTheWheelIsReplaced() {
        Model model = new Model(new AgronaStrategy(), new Settings(0, SECOND, TIMEOUT, 0));
        model.track(0, TIMEOUT);
        model.track(0, TIMEOUT / 2);
        for (int id = 1; id < 2_000; id++) {
            model.advance(1_000);
            model.track(id, TIMEOUT);
        }
        for (int id = 0; id < 1_000; id++) {
            model.track(id, SECOND);
        }
        model.advance(2 * SECOND);
        assertThat(model.drain())
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.range(0, 1_000).boxed().toList());
        model.advance(TIMEOUT);
        assertThat(model.drain()).hasSize(1_000);
    }

    @Test
    void aSparseWheelSleepsThroughItsSpoke() {
        Model model = new Model(new AgronaStrategy(), new Settings(0, Settings.MIN_TICK, TIMEOUT, 10));
        model.track(0, TIMEOUT);
        model.drain();
        assertThat(model.nanosUntilPoll()).isGreaterThan(SECOND);
    }
}
