package dev.idlebench.testkit;

import static dev.idlebench.testkit.support.MemoryGrowth.ROUNDS;
import static dev.idlebench.testkit.support.MemoryGrowth.TIMEOUT;
import static dev.idlebench.testkit.support.MemoryGrowth.assertBounded;
import static dev.idlebench.testkit.support.Nanos.MS;

import dev.idlebench.testkit.TestedStrategy.Excusable;
import dev.idlebench.testkit.support.BareDrain;
import net.jqwik.api.Example;

/** Rule 3: however long a few ids are used, memory stops growing. */
interface MemoryRules {
    @Example
    @Excusable(Excuse.BOUNDED_MEMORY)
    default void memoryDoesNotGrowWithTouches(TestedStrategy tested) {
        assertBounded(tested.strategy(), (evictor, id, round) -> {
            evictor.touch(id, round * 20_000L);
            BareDrain.run(evictor, round * 20_000L);
        });
    }

    @Example
    @Excusable(Excuse.BOUNDED_MEMORY)
    default void memoryDoesNotGrowWithCancels(TestedStrategy tested) {
        assertBounded(tested.strategy(), (evictor, id, round) -> {
            evictor.cancel(id);
            evictor.track(id, round, round % 3 == 0 ? TIMEOUT : 1_000 * TIMEOUT);
        });
    }

    @Example
    @Excusable(Excuse.BOUNDED_MEMORY)
    default void memoryDoesNotGrowWithEverShorterTimeouts(TestedStrategy tested) {
        assertBounded(tested.strategy(), (evictor, id, round) -> evictor.track(id, round, (2L * ROUNDS - round) * MS));
    }

    @Example
    @Excusable(Excuse.BOUNDED_MEMORY)
    default void memoryDoesNotGrowWithEvictions(TestedStrategy tested) {
        assertBounded(tested.strategy(), (evictor, id, round) -> {
            evictor.track(id, round * 2L * MS, MS + round);
            BareDrain.run(evictor, round * 2L * MS);
        });
    }
}
