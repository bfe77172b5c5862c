package dev.idlebench.inobjects;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idlebench.spi.Settings;
import dev.idlebench.testkit.Model;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The library forgives long gaps, which the whole contract does not allow; between them it keeps the same rules. */
final class LibraryServerTest {
    private static final long TICK = 1_000;

    @Property(tries = 50, seed = "1")
    void keepsTheEvictorsRulesForACallerWhoPollsOnTime(@ForAll Random random) {
        Model model = new Model(Entrants.LIBRARY, new Settings(random.nextLong(), TICK, 8 * TICK, 0));
        int evictions = 0;
        for (int step = 0; step < 2_000; step++) {
            int id = random.nextInt(30);
            switch (random.nextInt(8)) {
                case 0 -> model.track(id, 8 * TICK);
                case 1 -> model.track(id, 1 + random.nextLong(12 * TICK));
                case 2, 3 -> model.touch(id);
                case 4 -> model.cancel(id);
                default -> {
                    // One eviction at a time, so that the other calls also fall in the middle of a drain.
                    model.advance(Math.min(model.nanosUntilPoll(), 20 * TICK));
                    evictions += model.poll() >= 0 ? 1 : 0;
                }
            }
        }
        assertThat(evictions).isPositive();
    }
}
