package dev.idlebench.idle;

import static dev.idlebench.idle.Model.MS;
import static dev.idlebench.idle.Model.SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.idlebench.idle.Model.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The clock may be negative, wrap, step back or throw, and the instance may run for years. */
@AddLifecycleHook(Seeded.class)
final class ClockTest {
    private static final long DAY = 86_400 * SECOND;

    @Property(tries = 60)
    void itMayPassThroughZeroOrWrap(
            @ForAll long seed, @ForAll boolean wraps, @ForAll @LongRange(max = 200 * MS) long after) {
        Random random = new Random(seed);
        Model model = new Model(50 * MS, MS, (wraps ? Long.MAX_VALUE : 0) - after);
        Traffic traffic = new Traffic(model, random, 50 * MS);
        while (model.now() < 300 * MS) {
            traffic.act(3);
            model.follow(random.nextLong(2 * MS));
        }
        model.assertAllGoWithin(50 * MS);
    }

    @Property(tries = 100)
    void aStepBackDelaysEvictionsByAtMostTenTicks(@ForAll long seed, @ForAll @LongRange(min = 1, max = DAY) long step) {
        Random random = new Random(seed);
        Model model = new Model(50 * MS, MS);
        model.allowedLateness = 4 * MS + Math.min(step, 10 * MS);
        Traffic traffic = new Traffic(model, random, 50 * MS);
        for (int i = 0; i < 100; i++) {
            traffic.act(3);
            model.follow(random.nextLong(2 * MS));
            if (i == 50) {
                model.passUncounted(-step);
            }
        }
        model.assertAllGoWithin(50 * MS);
    }

    @Property(tries = 100)
    void aStepBackThatIsUndoneCountsForNothing(@ForAll long seed, @ForAll @LongRange(min = 1, max = DAY) long step) {
        Random random = new Random(seed);
        Model model = new Model(50 * MS, MS);
        Traffic traffic = new Traffic(model, random, 50 * MS);
        for (int i = 0; i < 50; i++) {
            model.follow(random.nextLong(2 * MS, 4 * MS));
            model.poll();
            model.passUncounted(-step);
            model.poll();
            traffic.act(5);
            model.passUncounted(step);
            model.poll();
        }
        model.assertAllGoWithin(50 * MS);
    }

    @Property(tries = 100)
    void aClockThatThrowsDelaysNobodyOnceItAnswers(@ForAll long seed) {
        Random random = new Random(seed);
        Model model = new Model(50 * MS, MS);
        Traffic traffic = new Traffic(model, random, 50 * MS);
        for (int i = 0; i < 100; i++) {
            model.pass(model.untilPoll());
            failAtReading(model, random.nextInt(1, 3));
            assertThatThrownBy(model.idle::evictIdle).hasMessage("no time");
            traffic.act(3);
            model.poll();
            traffic.act(3);
        }
        model.assertAllGoWithin(50 * MS);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aTouchIsNotDatedByAReadingTakenBeforeIt(boolean nextReadingFails) {
        Model model = new Model(50 * MS, MS);
        model.allowedLateness = 5 * MS;
        Connection connection = model.open();
        model.pass(MS);
        model.clock.duringReading = () -> {
            failAtReading(model, nextReadingFails ? 1 : Integer.MAX_VALUE);
            model.pass(5 * MS);
            connection.speak();
        };
        assertThat(catchThrowable(model.idle::evictIdle) != null).isEqualTo(nextReadingFails);
        model.assertAllGoWithin(50 * MS);
    }

    @Property(tries = 5)
    void theInstanceMayRunForACentury(@ForAll long seed) {
        Random random = new Random(seed);
        Model model = new Model(30 * DAY, DAY);
        Traffic traffic = new Traffic(model, random, 3_650 * DAY);
        while (model.now() < 36_500 * DAY) {
            traffic.act(5);
            model.follow(random.nextLong(100 * DAY));
        }
        model.assertAllGoWithin(3_650 * DAY);
    }

    @Test
    void theStampWrapsWithinSecondsAndNobodyNotices() {
        Model model = new Model(50 * MS, MS);
        List<Integer> stamps = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            stamps.add(IdleTimer.stampOf(model.open()));
            model.open(3 * SECOND).speak();
            model.follow(MS);
        }
        assertThat(stamps).containsSequence(Integer.MAX_VALUE, 0, 1);
        model.assertAllGoWithin(3 * SECOND);
    }

    /** Makes the clock throw once, at its {@code nth} reading from now. */
    private static void failAtReading(Model model, int nth) {
        AtomicInteger readings = new AtomicInteger();
        model.clock.duringReading = () -> {
            if (readings.incrementAndGet() == nth) {
                throw new IllegalStateException("no time");
            }
        };
    }
}
