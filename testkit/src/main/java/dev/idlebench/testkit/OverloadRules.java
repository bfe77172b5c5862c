package dev.idlebench.testkit;

import static dev.idlebench.testkit.support.Nanos.MS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Settings;
import dev.idlebench.testkit.OnlyIf.Claim;
import net.jqwik.api.Example;

/** What a strategy promises if it claims to be fair under overload. Rule 6 alone would let an id wait for ever. */
abstract class OverloadRules extends TunedRules {
    private static final long TICK = 10 * MS;
    private static final Settings SETTINGS = new Settings(0, TICK, 80 * TICK, 0);
    private static final int IDS = 2_000;
    private static final int EVICTIONS_IN_A_TICK = 2;

    /** The time that it takes to evict every id once: several turns of a ring that spans the timeout. */
    private static final long ROUND = IDS / EVICTIONS_IN_A_TICK * TICK;

    private static final int ROUNDS = 10;
    private static final int MOST_ROUNDS_OVERDUE = 3;

    @Example
    @OnlyIf(Claim.FAIR_UNDER_OVERLOAD)
    void noIdStarvesUnderOneTimeout() {
        assertNoIdStarves(1);
    }

    @Example
    @OnlyIf(Claim.FAIR_UNDER_OVERLOAD)
    void noIdStarvesUnderMixedTimeouts() {
        assertNoIdStarves(4);
    }

    /** Each evicted id is tracked again at once, so ids fall due faster than the caller takes them. */
    private void assertNoIdStarves(int timeouts) {
        Model model = new Model(strategy(), SETTINGS);
        for (int id = 0; id < IDS; id++) {
            model.track(id, timeoutOf(id, timeouts));
            model.advance(SETTINGS.typicalTimeout() / IDS);
        }
        long longestOverdue = 0;
        while (model.elapsed() < ROUNDS * ROUND) {
            for (int i = 0; i < EVICTIONS_IN_A_TICK; i++) {
                int id = model.pollPastAgains();
                if (id != Evictor.NONE) {
                    model.track(id, timeoutOf(id, timeouts));
                }
            }
            model.advance(TICK);
            longestOverdue = Math.max(longestOverdue, -model.untilOverdue());
        }
        assertThat(longestOverdue / TICK)
                .as("ticks that an id stayed overdue, when evicting every id takes %s", ROUND / TICK)
                .isLessThanOrEqualTo(MOST_ROUNDS_OVERDUE * ROUND / TICK);
    }

    private static long timeoutOf(int id, int timeouts) {
        return SETTINGS.typicalTimeout() / (1 + id % timeouts);
    }
}
