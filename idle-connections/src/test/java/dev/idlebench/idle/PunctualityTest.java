package dev.idlebench.idle;

import static dev.idlebench.idle.Model.MS;
import static dev.idlebench.idle.Model.SECOND;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.idlebench.idle.Model.Connection;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import org.junit.jupiter.api.Test;

/** An eviction is never early, and at most three ticks late for a caller who follows {@code nanosUntilPoll}. */
@AddLifecycleHook(Seeded.class)
final class PunctualityTest {
    @Property(tries = 150)
    void withAnyTickAndAnyTimeouts(@ForAll long seed, @ForAll @LongRange(min = 1_000, max = SECOND) long tick) {
        Random random = new Random(seed);
        Model model = new Model(1 + random.nextLong(200 * tick), tick);
        Traffic traffic = new Traffic(model, random, 200 * tick);
        for (int step = 0; step < 300; step++) {
            traffic.act(3);
            model.open();
            model.follow(random.nextLong(2 * tick));
        }
        model.assertAllGoWithin(200 * tick);
    }

    /** The ring has 1,024 buckets here, and the table of tick ends 2,048 places. */
    @Property(tries = 30)
    void withTimeoutsBeyondTheRingAndTheTableOfTicks(@ForAll long seed) {
        Random random = new Random(seed);
        Model model = new Model(100 * MS, MS);
        Traffic traffic = new Traffic(model, random, 12 * SECOND);
        for (int step = 0; step < 60; step++) {
            model.open(random.nextLong(500 * MS, 12 * SECOND));
            traffic.act(3);
            model.follow(random.nextLong(300 * MS));
        }
        model.assertAllGoWithin(12 * SECOND);
    }

    @Test
    void aLongTimeoutIsNotProlongedByTicksThatWereSkippedMeanwhile() {
        Model model = new Model(100 * MS, MS);
        model.open(30 * SECOND);
        model.follow(MS);
        while (model.now() < 25 * SECOND) {
            model.pass(2 * MS);
            model.poll();
        }
        model.assertAllGoWithin(5 * SECOND);
    }

    @Property(tries = 100)
    void forACallerWhoOversleepsByUpToHalfATick(@ForAll long seed) {
        oversleep(new Random(seed), MS / 2, 3 * MS);
    }

    @Property(tries = 100)
    void aCallerWhoOversleepsByUpToATickAddsOnlyThat(@ForAll long seed) {
        oversleep(new Random(seed), MS, 4 * MS);
    }

    @Property(tries = 100)
    void neverEarlyHoweverSeldomEvictIdleRuns(@ForAll long seed, @ForAll @IntRange(min = 1, max = 300) int longestGap) {
        Random random = new Random(seed);
        Model model = new Model(100 * MS, MS);
        model.allowedLateness = Model.ANY_LATENESS;
        Traffic traffic = new Traffic(model, random, 300 * MS);
        for (int step = 0; step < 400; step++) {
            model.pass(random.nextLong(longestGap * MS));
            traffic.act(3);
            if (random.nextBoolean()) {
                model.poll();
            }
        }
        model.assertAllGoWithin(300 * MS);
    }

    @Property(tries = 5)
    void whileTheCrowdGrowsAndShrinksOverManyPages(@ForAll long seed) {
        Random random = new Random(seed);
        Model model = new Model(40 * MS, MS);
        Traffic traffic = new Traffic(model, random, 200 * MS);
        for (int wave = 0; wave < 3; wave++) {
            List<Connection> crowd = model.openMany(random.nextInt(15_000, 40_000));
            for (Connection connection : crowd) {
                if (random.nextInt(20) == 0) {
                    connection.restart(200 * MS);
                } else if (random.nextBoolean()) {
                    connection.hangUp();
                }
            }
            for (int tick = random.nextInt(30, 150); tick > 0; tick--) {
                traffic.act(200);
                model.follow(MS);
            }
        }
        model.assertAllGoWithin(200 * MS);
    }

    /** Each shortened timeout leaves a stale entry, and so many of them are sifted out ahead of their time. */
    @Property(tries = 5)
    void whileTimeoutsAreShortenedAgainAndAgain(@ForAll long seed) {
        Random random = new Random(seed);
        Model model = new Model(100 * MS, MS);
        List<Connection> crowd = model.openMany(3_000);
        for (int step = 0; step < 60; step++) {
            for (Connection connection : crowd) {
                if (!connection.isWatched()) {
                    connection.add(2 * SECOND);
                } else if (random.nextBoolean()) {
                    connection.restart(random.nextLong(1, 4 * MS));
                    connection.restart(random.nextLong(1, random.nextBoolean() ? 20 * MS : 2 * SECOND));
                }
            }
            model.follow(random.nextLong(6 * MS));
        }
        model.assertAllGoWithin(2 * SECOND);
    }

    @Property(tries = 10)
    void aTimeoutOfCenturiesNeverEnds(@ForAll @LongRange(min = 100L * 365 * 86_400) long seconds) {
        Model model = new Model(100 * MS, MS);
        IdleConnections endless = new IdleConnections(ofSeconds(seconds, 999_999_999), ofMillis(1), model.clock);
        Runnable fail = () -> {
            throw new AssertionError("evicted");
        };
        model.follow(5 * MS);
        endless.add(IdleTimer.of(fail));
        model.open(Long.MAX_VALUE);
        assertThat(model.open().setTimeout(ofSeconds(seconds))).isTrue();
        for (int i = 0; i < 3_000; i++) {
            model.follow(MS);
            endless.evictIdle();
        }
        assertThat(model.evicted).isEmpty();
        assertThat(endless.size()).isOne();
    }

    private static void oversleep(Random random, long most, long allowedLateness) {
        Model model = new Model(30 * MS, MS);
        model.allowedLateness = allowedLateness;
        Traffic traffic = new Traffic(model, random, 30 * MS);
        for (int step = 0; step < 300; step++) {
            traffic.act(3);
            model.pass(model.untilPoll() + (random.nextBoolean() ? most : random.nextLong(most)));
            traffic.act(1);
            model.poll();
        }
        model.assertAllGoWithin(30 * MS);
    }
}
