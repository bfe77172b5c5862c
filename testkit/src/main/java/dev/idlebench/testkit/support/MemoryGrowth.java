package dev.idlebench.testkit.support;

import static dev.idlebench.testkit.support.Nanos.MS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Settings;
import dev.idlebench.spi.Strategy;

/** Plays many rounds of calls on a few ids, and checks that the evictor stops growing. */
public final class MemoryGrowth {
    public static final long TIMEOUT = 160 * MS;
    public static final int ROUNDS = 50_000;

    private static final int IDS = 16;
    private static final int WARM_UP_ROUNDS = 4_000;

    public interface Round {
        void play(Evictor evictor, int id, int round);
    }

    private MemoryGrowth() {}

    public static void assertBounded(Strategy strategy, Round play) {
        Evictor evictor = strategy.create(new Settings(0, 10 * MS, TIMEOUT, IDS));
        for (int id = 0; id < IDS; id++) {
            evictor.track(id, 0, TIMEOUT);
        }
        assertThat(Footprint.slots(evictor))
                .as("slots seen in the evictor (in a named module, open its packages to the tests)")
                .isGreaterThanOrEqualTo(IDS);
        long before = slotsAfter(evictor, play, 0, WARM_UP_ROUNDS);
        assertThat(slotsAfter(evictor, play, WARM_UP_ROUNDS, ROUNDS) - before)
                .as("Evictor rule 3: fields and array elements gained by %s ids in %s rounds", IDS, ROUNDS)
                .isLessThan(ROUNDS / 4);
    }

    private static long slotsAfter(Evictor evictor, Round play, int first, int rounds) {
        for (int round = first; round < first + rounds; round++) {
            play.play(evictor, round % IDS, round);
        }
        return Footprint.slots(evictor);
    }
}
