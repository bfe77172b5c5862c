package dev.idlebench.harness.fork;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

final class WarmUpTest {
    private static final long MS = 1_000_000;

    private long now;
    private int invocations;

    @Test
    void aSlowStrategyIsReplayedUntilItStopsGettingFaster() {
        long[] millis = {2_000, 1_300, 1_100, 1_000, 990, 990, 990};

        warmUp(0).untilSteady(() -> {}, () -> now += MS * millis[invocations++]);

        assertThat(invocations).isEqualTo(5);
    }

    @Test
    void aPlateauIsNotSteadyWhileTheJitIsAtWork() {
        warmUp(700 * MS).untilSteady(() -> {}, () -> {
            now += MS;
            invocations += now > 700 * MS ? 1 : 0;
        });

        assertThat(invocations).as("invocations of the compiled code").isEqualTo(60);
    }

    @Test
    void aJitThatNeverRestsIsNotWaitedForWithoutEnd() {
        warmUp(Long.MAX_VALUE).untilSteady(() -> {}, () -> now += MS);

        assertThat(now).isBetween(2_000 * MS, 2_200 * MS);
    }

    @Test
    void thePreparationIsNoPartOfTheCost() {
        warmUp(0).untilSteady(() -> now += (1_000 * MS) >> invocations, () -> {
            now += MS;
            invocations++;
        });

        assertThat(invocations).isEqualTo(2);
    }

    private WarmUp warmUp(long compilingUntil) {
        return new WarmUp(() -> now, () -> {
            now += 20 * MS;
            return now <= compilingUntil;
        });
    }
}
