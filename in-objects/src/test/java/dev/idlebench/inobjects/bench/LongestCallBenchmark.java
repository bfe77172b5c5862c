package dev.idlebench.inobjects.bench;

import dev.idlebench.idle.IdleConnections;
import dev.idlebench.idle.IdleTimer;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Times every call while the library grows to 2,000,000 connections, takes one odd timeout, and then evicts all but a
 * thousand at once. The young generation holds it all, so that no collection falls into a call.
 */
@State(Scope.Thread)
@AuxCounters(AuxCounters.Type.EVENTS)
@BenchmarkMode(Mode.SingleShotTime)
@Warmup(iterations = 2)
@Measurement(iterations = 1)
@Fork(
        value = 1,
        jvmArgs = {"-Xms2g", "-Xmx2g", "-Xmn1g", "-XX:+UseG1GC", "-XX:+AlwaysPreTouch"})
public class LongestCallBenchmark {
    static final int CONNECTIONS = 2_000_000;

    private static final int SURVIVORS = 1_000;
    private static final Duration TIMEOUT = Duration.ofSeconds(60);
    private static final Duration TICK = Duration.ofMillis(100);

    public long addNanos;
    public long evictIdleNanos;

    private long now;

    @Setup(Level.Iteration)
    public void reset() {
        addNanos = 0;
        evictIdleNanos = 0;
        System.gc();
    }

    @Benchmark
    public void growAndFall() {
        long collections = collections();
        IdleConnections idle = new IdleConnections(TIMEOUT, TICK, () -> now);
        IdleTimer[] survivors = new IdleTimer[SURVIVORS];
        for (int i = 0; i <= CONNECTIONS; i++) {
            IdleTimer timer = IdleTimer.of(() -> {});
            Duration timeout = i < CONNECTIONS ? TIMEOUT : TIMEOUT.plusMillis(50);
            long since = System.nanoTime();
            idle.add(timer, timeout);
            addNanos = Math.max(addNanos, System.nanoTime() - since);
            survivors[i % SURVIVORS] = timer;
        }
        for (long tick = 0; tick < 4 * TIMEOUT.dividedBy(TICK); tick++) {
            for (IdleTimer survivor : survivors) {
                survivor.touch();
            }
            now += TICK.toNanos();
            while (idle.nanosUntilPoll() == 0) {
                long since = System.nanoTime();
                idle.evictIdle();
                evictIdleNanos = Math.max(evictIdleNanos, System.nanoTime() - since);
            }
        }
        if (idle.size() != SURVIVORS || collections() != collections) {
            throw new IllegalStateException(idle.size() + " left, " + (collections() - collections) + " collections");
        }
    }

    private static long collections() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream()
                .mapToLong(GarbageCollectorMXBean::getCollectionCount)
                .sum();
    }
}
