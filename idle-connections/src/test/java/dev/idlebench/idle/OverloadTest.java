package dev.idlebench.idle;

import static dev.idlebench.idle.Model.MS;
import static dev.idlebench.idle.Model.SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.idlebench.idle.Model.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A call does a bounded amount of work, and under overload the longest overdue go first. */
@AddLifecycleHook(Seeded.class)
final class OverloadTest {
    private static final int MOST_IN_A_CALL = 1_200;

    /** Netty 973. */
    @Test
    void aCrowdGoingIdleTogetherIsClosedInPortions() {
        Model model = new Model(80 * MS, 10 * MS);
        List<Connection> crowd = model.openMany(200_000);
        model.follow(80 * MS);
        model.pass(10 * MS);

        assertThat(model.idle.evictIdle()).isBetween(1, MOST_IN_A_CALL);
        Connection spared = crowd.get(crowd.size() / 2);
        spared.hangUp();
        while (model.idle.nanosUntilPoll() == 0) {
            assertThat(model.idle.evictIdle()).isBetween(0, MOST_IN_A_CALL);
        }

        assertThat(model.evicted.size()).isEqualTo(crowd.size() - 1);
        assertThat(model.idle.size()).isZero();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCrowdThatSpokeOrLeftIsVisitedInPortionsAndOnlyOnce(boolean left) {
        Model model = new Model(80 * MS, 10 * MS);
        List<Connection> crowd = model.openMany(100_000);
        model.follow(80 * MS);
        crowd.forEach(left ? Connection::hangUp : Connection::speak);
        model.pass(10 * MS);

        int calls = 0;
        for (; model.idle.nanosUntilPoll() == 0; calls++) {
            assertThat(model.idle.evictIdle()).isZero();
        }

        assertThat(calls).isBetween(100_000 / MOST_IN_A_CALL, 100_000 / 1_000);
    }

    @Test
    void aCallbackThatAddsItsTimerAgainDoesNotProlongTheCall() {
        Model model = new Model(MS, MS);
        model.onEviction = connection -> connection.add(1);
        model.openMany(10);
        model.follow(MS);
        model.pass(MS);
        assertThat(model.idle.evictIdle()).isEqualTo(10);
    }

    /** The ring has 1,024 buckets here, and the table of tick ends 2,048 places. */
    @Property(tries = 20)
    void theLongestOverdueGoFirstHoweverFarTheSweepLags(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 5_000) int lagInTicks) {
        Random random = new Random(seed);
        Model model = new Model(100 * MS, MS);
        model.allowedLateness = Model.ANY_LATENESS;
        Traffic traffic = new Traffic(model, random, 3 * SECOND);
        for (int i = 0; i < 200; i++) {
            traffic.act(10);
            model.follow(MS);
        }
        List<Long> deadlines = new ArrayList<>();
        // An Error ends the call, so each tick evicts one connection, and the backlog lasts a tick for each.
        StackOverflowError enough = new StackOverflowError();
        for (int i = 0; i < lagInTicks; i++) {
            model.open(1);
        }
        model.onEviction = connection -> {
            deadlines.add(connection.deadline());
            throw enough;
        };
        for (int i = 0; i < lagInTicks; i++) {
            model.pass(MS);
            assertThat(catchThrowable(model.idle::evictIdle)).isIn(null, enough);
            model.open(traffic.anyTimeout());
            model.connections
                    .get(model.connections.size() - 1 - random.nextInt(i + 1))
                    .speak();
        }
        model.onEviction = connection -> deadlines.add(connection.deadline());
        model.assertAllGoWithin(3 * SECOND);

        long latest = 0;
        for (long deadline : deadlines) {
            assertThat(deadline).isGreaterThanOrEqualTo(latest - 3 * MS);
            latest = Math.max(latest, deadline);
        }
    }

    @Property(tries = 10)
    void nobodyIsEarlyOrLostWhenALaggingCallerAlsoSkipsTicks(@ForAll long seed) {
        Random random = new Random(seed);
        Model model = new Model(100 * MS, MS);
        model.allowedLateness = Model.ANY_LATENESS;
        Traffic traffic = new Traffic(model, random, 30 * SECOND);
        StackOverflowError enough = new StackOverflowError();
        model.openMany(4_000);
        model.onEviction = connection -> {
            throw enough;
        };
        for (int i = 0; i < 3_500; i++) {
            model.pass(random.nextLong(MS, 3 * MS));
            assertThat(catchThrowable(model.idle::evictIdle)).isIn(null, enough);
            model.open(traffic.anyTimeout());
        }
        model.onEviction = connection -> {};
        model.assertAllGoWithin(40 * SECOND);
    }
}
