package dev.idlebench.idle;

import static dev.idlebench.idle.Model.MS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.idlebench.idle.Model.Connection;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The work that evicts nobody, counted in calls of {@code evictIdle}, each of which visits about a thousand entries. */
final class UpkeepTest {
    @ParameterizedTest
    @ValueSource(ints = {10, 1_100, 9_000})
    void aSilentCrowdCostsNothingUntilItsTimeout(int timeoutInTicks) {
        Model model = new Model(timeoutInTicks * MS, MS);
        model.openMany(3_000);
        for (int tick = 0; tick < timeoutInTicks; tick++) {
            assertThat(callsInNextTick(model)).isOne();
        }
    }

    @Test
    void aFewStaleEntriesAtATimeAreLeftToComeUp() {
        Model model = new Model(20 * MS, MS);
        List<Connection> crowd = model.openMany(20_000);
        for (int round = 0; round < 4; round++) {
            shortenForAMoment(crowd.subList(0, 8_000));
            assertThat(callsInNextTick(model)).isOne();
            for (int tick = 0; tick < 30; tick++) {
                crowd.forEach(Connection::speak);
                model.follow(MS);
            }
        }
    }

    @Test
    void manyAreSiftedOutInPortionsAndOnlyOnce() {
        Model model = new Model(20 * MS, MS);
        shortenForAMoment(model.openMany(20_000));
        // 40,000 entries and 1,024 buckets.
        assertThat(callsInNextTick(model)).isBetween(36, 42);
        assertThat(callsInNextTick(model)).isOne();
        model.assertAllGoWithin(20 * MS);
    }

    private static void shortenForAMoment(List<Connection> connections) {
        for (Connection connection : connections) {
            connection.restart(5 * MS);
            connection.restart(20 * MS);
        }
    }

    private static int callsInNextTick(Model model) {
        model.pass(MS);
        int calls = 0;
        for (; model.idle.nanosUntilPoll() == 0; calls++) {
            model.idle.evictIdle();
        }
        return calls;
    }
}
