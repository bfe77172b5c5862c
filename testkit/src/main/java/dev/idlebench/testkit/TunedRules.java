package dev.idlebench.testkit;

import static dev.idlebench.testkit.support.Nanos.MS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.ThreadMXBean;
import dev.idlebench.spi.Accuracy;
import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Kind;
import dev.idlebench.spi.Settings;
import dev.idlebench.testkit.TestedStrategy.Claim;
import dev.idlebench.testkit.TestedStrategy.OnlyIf;
import dev.idlebench.testkit.support.BareDrain;
import dev.idlebench.testkit.support.DeclaredBounds;
import dev.idlebench.testkit.support.Generators.AnySettings;
import java.lang.management.ManagementFactory;
import java.util.SplittableRandom;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** What a strategy promises by its {@link Kind}. */
interface TunedRules {
    @Property(tries = 50)
    default void declaresWhatItsKindPromises(
            TestedStrategy tested, @ForAll(supplier = AnySettings.class) Settings settings) {
        Kind kind = tested.strategy().kind();
        Accuracy accuracy = DeclaredBounds.of(tested.strategy(), settings);
        assertThat(accuracy)
                .as("accuracy, asked twice")
                .isEqualTo(tested.strategy().accuracy(settings));
        if (kind == Kind.TUNED) {
            assertThat(accuracy.early()).as("early bound of a tuned strategy").isZero();
            assertThat(accuracy.late()).as("late bound of a tuned strategy").isLessThanOrEqualTo(settings.tick());
            assertThat(accuracy.lateShare())
                    .as("late share of a tuned strategy")
                    .isZero();
        }
        if (kind == Kind.TUNED || kind == Kind.CLASSIC) {
            assertThat(tested.excuses()).as("excuses of a %s strategy", kind).isEmpty();
        }
        tested.excuses()
                .forEach((excuse, reason) ->
                        assertThat(reason).as("reason for %s", excuse).isNotBlank());
    }

    @Example
    @OnlyIf(Claim.ALLOCATES_NOTHING)
    default void allocatesNothingUnderOneTimeout(TestedStrategy tested) {
        assertAllocationStops(tested, 1);
    }

    @Example
    @OnlyIf(Claim.ALLOCATES_NOTHING)
    default void allocatesNothingUnderMixedTimeouts(TestedStrategy tested) {
        assertAllocationStops(tested, 100);
    }

    @Example
    @OnlyIf(Claim.TOUCHES_LAZILY)
    default void aPollExaminesABoundedNumberOfIds(TestedStrategy tested) {
        Settings settings = new Settings(0, 10 * MS, 800 * MS, 0);
        int mostExaminedInAPoll = 1_024;
        int stale = 8 * mostExaminedInAPoll + 1;
        long timeout = settings.typicalTimeout();
        long allCameUp = timeout
                + Math.max(
                        2 * settings.tick(),
                        DeclaredBounds.of(tested.strategy(), settings).lateFor(timeout));
        Evictor evictor = tested.strategy().create(settings);
        for (int id = 0; id < stale; id++) {
            evictor.track(id, 0, timeout);
        }
        for (int id = 0; id < stale; id++) {
            evictor.touch(id, allCameUp - timeout / 2);
        }
        assertThat(BareDrain.run(evictor, allCameUp))
                .as("AGAINs while %s touched ids are filed anew", stale)
                .isGreaterThanOrEqualTo(stale / mostExaminedInAPoll);
        assertThat(evictor.size()).isEqualTo(stale);
    }

    /** Arrays may grow for a while; the steady state is a window of several timeouts in which none does. */
    private static void assertAllocationStops(TestedStrategy tested, int timeouts) {
        Settings settings = new Settings(0, 10 * MS, 800 * MS, 0);
        int eventsInAWindow = 40_000;
        int mostWindows = 20;
        ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
        Evictor evictor = tested.strategy().create(settings);
        SplittableRandom random = new SplittableRandom(1);
        long allocated = Long.MAX_VALUE;
        for (int window = 0; window < mostWindows && allocated > 0; window++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            assumeTrue(before >= 0, "this JVM does not count allocation");
            for (long event = 0; event < eventsInAWindow; event++) {
                long now = ((long) window * eventsInAWindow + event) * MS / 4;
                serve(evictor, now, random, settings.typicalTimeout() + random.nextInt(timeouts) * 13L * MS);
            }
            allocated = threads.getCurrentThreadAllocatedBytes() - before;
        }
        assertThat(allocated)
                .as("bytes allocated in %s events, after warm-up", eventsInAWindow)
                .isZero();
    }

    private static void serve(Evictor evictor, long now, SplittableRandom random, long timeout) {
        int id = random.nextInt(1_000);
        int dice = random.nextInt(20);
        if (dice == 0) {
            evictor.cancel(id);
        } else if (dice == 1 || !evictor.touch(id, now)) {
            evictor.track(id, now, timeout);
        }
        if (evictor.nanosUntilPoll(now) == 0) {
            BareDrain.run(evictor, now);
        }
    }
}
