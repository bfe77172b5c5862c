package dev.idlebench.testkit;

import static dev.idlebench.testkit.support.Nanos.MS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Settings;
import dev.idlebench.testkit.support.BareDrain;
import dev.idlebench.testkit.support.Footprint;
import net.jqwik.api.Example;

/** Rule 3: however long a few ids are used, memory stops growing. */
abstract class MemoryRules extends SleepRules {
    private static final int IDS = 16;
    private static final long TIMEOUT = 160 * MS;
    private static final int WARM_UP_ROUNDS = 4_000;
    private static final int ROUNDS = 50_000;

    private interface Round {
        void play(Evictor evictor, int id, int round);
    }

    @Example
    @Excusable(Excuse.BOUNDED_MEMORY)
    void memoryDoesNotGrowWithTouches() {
        assertBounded((evictor, id, round) -> {
            evictor.touch(id, round * 20_000L);
            BareDrain.run(evictor, round * 20_000L);
        });
    }

    @Example
    @Excusable(Excuse.BOUNDED_MEMORY)
    void memoryDoesNotGrowWithCancels() {
        assertBounded((evictor, id, round) -> {
            evictor.cancel(id);
            evictor.track(id, round, round % 3 == 0 ? TIMEOUT : 1_000 * TIMEOUT);
        });
    }

    @Example
    @Excusable(Excuse.BOUNDED_MEMORY)
    void memoryDoesNotGrowWithEverShorterTimeouts() {
        assertBounded((evictor, id, round) -> evictor.track(id, round, (2L * ROUNDS - round) * MS));
    }

    @Example
    @Excusable(Excuse.BOUNDED_MEMORY)
    void memoryDoesNotGrowWithEvictions() {
        assertBounded((evictor, id, round) -> {
            evictor.track(id, round * 2L * MS, MS + round);
            BareDrain.run(evictor, round * 2L * MS);
        });
    }

    private void assertBounded(Round play) {
        Evictor evictor = strategy().create(new Settings(0, 10 * MS, TIMEOUT, IDS));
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
