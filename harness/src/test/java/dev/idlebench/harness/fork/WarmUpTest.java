package dev.idlebench.harness.fork;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

final class WarmUpTest {
    private static final long MS = 1_000_000;
    private static final long CALM = 120 * MS;

    private long now;
    private long compiled;
    private int invocations;

    @Test
    void aSlowStrategyIsReplayedUntilItStopsGettingFaster() {
        long[] millis = {2_000, 1_300, 1_100, 1_000, 990, 990, 990};

        warmUp(() -> now += MS * millis[invocations++]);

        assertThat(invocations).isEqualTo(5);
    }

    @Test
    void aPlateauIsNotSteadyWhileTheJitIsAtWork() {
        warmUp(() -> {
            now += MS;
            compiled = Math.min(now, 700 * MS);
        });

        assertThat(now).isEqualTo(700 * MS + CALM);
    }

    @Test
    void aJitThatNeverRestsIsNotWaitedForWithoutEnd() {
        warmUp(() -> compiled = now += MS);

        assertThat(now).isBetween(10_000 * MS, 10_000 * MS + CALM);
    }

    @Test
    void thePreparationIsNoPartOfTheCost() {
        long[] preparing = {1_000 * MS};

        new WarmUp(() -> now, () -> 0).untilSteady(CALM, () -> now += preparing[0] /= 2, () -> {
            now += MS;
            invocations++;
        });

        assertThat(invocations).isEqualTo(2);
    }

    private void warmUp(Runnable invoke) {
        new WarmUp(() -> now, () -> compiled).untilSteady(CALM, () -> {}, invoke);
    }
}
