package dev.idlebench.testkit;

import static dev.idlebench.testkit.support.Nanos.MS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.ThreadMXBean;
import dev.idlebench.spi.Accuracy;
import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Kind;
import dev.idlebench.spi.Settings;
import dev.idlebench.testkit.OnlyIf.Claim;
import dev.idlebench.testkit.support.BareDrain;
import java.lang.management.ManagementFactory;
import java.util.SplittableRandom;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** What a strategy promises by its {@link Kind}. */
abstract class TunedRules extends MemoryRules {
    private static final Settings SETTINGS = new Settings(0, 10 * MS, 800 * MS, 0);
    private static final int MOST_EXAMINED_IN_A_POLL = 1_024;
    private static final int IDS = 1_000;
    private static final int EVENTS_IN_A_WINDOW = 40_000;
    private static final int MOST_WINDOWS = 20;

    @Property(tries = 50)
    void declaresWhatItsKindPromises(@ForAll("anySettings") Settings settings) {
        Kind kind = strategy().kind();
        Accuracy accuracy = strategy().accuracy(settings);
        assertThat(accuracy).as("accuracy, asked twice").isEqualTo(strategy().accuracy(settings));
        if (kind == Kind.TUNED) {
            assertThat(accuracy.early()).as("early bound of a tuned strategy").isZero();
            assertThat(accuracy.late()).as("late bound of a tuned strategy").isLessThanOrEqualTo(settings.tick());
        }
        if (kind == Kind.TUNED || kind == Kind.CLASSIC) {
            assertThat(excuses()).as("excuses of a %s strategy", kind).isEmpty();
        }
        excuses()
                .forEach((excuse, reason) ->
                        assertThat(reason).as("reason for %s", excuse).isNotBlank());
    }

    @Example
    @OnlyIf(Claim.TUNED)
    void allocatesNothingUnderOneTimeout() {
        assertAllocationStops(1);
    }

    @Example
    @OnlyIf(Claim.TUNED)
    void allocatesNothingUnderMixedTimeouts() {
        assertAllocationStops(100);
    }

    @Example
    @OnlyIf(Claim.TOUCHES_LAZILY)
    void aPollExaminesABoundedNumberOfIds() {
        int stale = 8 * MOST_EXAMINED_IN_A_POLL + 1;
        long timeout = SETTINGS.typicalTimeout();
        Evictor evictor = strategy().create(SETTINGS);
        for (int id = 0; id < stale; id++) {
            evictor.track(id, 0, timeout);
        }
        for (int id = 0; id < stale; id++) {
            evictor.touch(id, timeout / 2);
        }
        assertThat(BareDrain.run(evictor, timeout + 2 * SETTINGS.tick()))
                .as("AGAINs while %s touched ids are filed anew", stale)
                .isGreaterThanOrEqualTo(stale / MOST_EXAMINED_IN_A_POLL);
        assertThat(evictor.size()).isEqualTo(stale);
    }

    /** Arrays may grow for a while; the steady state is a window of several timeouts in which none does. */
    private void assertAllocationStops(int timeouts) {
        ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
        Evictor evictor = strategy().create(SETTINGS);
        SplittableRandom random = new SplittableRandom(1);
        long allocated = Long.MAX_VALUE;
        for (int window = 0; window < MOST_WINDOWS && allocated > 0; window++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            assumeTrue(before >= 0, "this JVM does not count allocation");
            for (long event = 0; event < EVENTS_IN_A_WINDOW; event++) {
                long now = ((long) window * EVENTS_IN_A_WINDOW + event) * MS / 4;
                serve(evictor, now, random, SETTINGS.typicalTimeout() + random.nextInt(timeouts) * 13L * MS);
            }
            allocated = threads.getCurrentThreadAllocatedBytes() - before;
        }
        assertThat(allocated)
                .as("bytes allocated in %s events, after warm-up", EVENTS_IN_A_WINDOW)
                .isZero();
    }

    private static void serve(Evictor evictor, long now, SplittableRandom random, long timeout) {
        int id = random.nextInt(IDS);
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
