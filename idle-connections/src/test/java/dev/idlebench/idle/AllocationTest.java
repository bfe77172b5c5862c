package dev.idlebench.idle;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** What the calls allocate, by the JVM's count for this thread. */
final class AllocationTest {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    @Test
    void touchesAndRefilingsAllocateNothingInSteadyState() {
        Crowd crowd = new Crowd(50_000).addAll();
        crowd.chat(4 * Crowd.TIMEOUT_IN_TICKS, 1);
        // The JIT allocates a little on this thread now and then, so the quietest of a few timeouts counts.
        long least = Long.MAX_VALUE;
        for (int i = 0; i < 5; i++) {
            long before = allocated();
            crowd.chat(Crowd.TIMEOUT_IN_TICKS, 1);
            least = Math.min(least, allocated() - before);
        }
        assertThat(least).isZero();
        assertThat(crowd.idle.size()).isEqualTo(50_000);
    }

    /** A table that was copied to grow would take megabytes at once. */
    @Test
    void noCallAllocatesMoreThanAFewPagesWhileGrowingToTwoMillion() {
        Crowd crowd = new Crowd(2_000_000);
        Duration odd = ofMillis(60_050);
        new Crowd(1).addAll().chat(2, 1); // Loads and links the classes.
        long most = 0;
        for (int i = 0; i < crowd.timers.length; i += 100) {
            long before = allocated();
            for (int j = i; j < i + 100; j++) {
                crowd.idle.add(crowd.timers[j]);
            }
            if (i % 10_000 == 0) {
                crowd.timers[i].setTimeout(odd);
                crowd.tick();
            }
            most = Math.max(most, allocated() - before);
        }
        assertThat(most).isBetween(1L, 100_000L);
        assertThat(crowd.idle.size()).isEqualTo(2_000_000);
    }

    /** A push that allocated could run out of memory half way through a change. */
    @Test
    void aPushThatWasReservedAllocatesNothing() {
        long least = Long.MAX_VALUE;
        for (int i = 0; i < 5; i++) {
            Buckets buckets = new Buckets(1_000);
            long inPushes = 0;
            for (int bucket = 0; bucket < 1_000; bucket++) {
                buckets.reserve(1);
                long before = allocated();
                buckets.push(bucket, 0);
                inPushes += allocated() - before;
            }
            least = Math.min(least, inPushes);
        }
        assertThat(least).isZero();
    }

    private static long allocated() {
        return THREADS.getCurrentThreadAllocatedBytes();
    }
}
