package dev.idlebench.harness.fork;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/** Repeats a benchmark's invocation until it is steady: it has stopped getting faster, and the JIT has gone quiet. */
public final class WarmUp {
    private static final long WINDOW_NANOS = 20_000_000;
    private static final long CALM_NANOS = 3 * WINDOW_NANOS;
    private static final double FASTER = 0.97;
    /** The JIT is waited for no longer: a strategy with a thread of its own would look like one that never rests. */
    private static final long PATIENCE_NANOS = 2_000_000_000L;

    private final LongSupplier clock;
    private final BooleanSupplier jitAtWork;

    public WarmUp() {
        this(System::nanoTime, WarmUp::worksWhileThisThreadSleeps);
    }

    WarmUp(LongSupplier clock, BooleanSupplier jitAtWork) {
        this.clock = clock;
        this.jitAtWork = jitAtWork;
    }

    /** Only the second of the two steps is timed. */
    public void untilSteady(Runnable prepare, Runnable invoke) {
        double best = Double.POSITIVE_INFINITY;
        long waited = 0;
        long wait;
        do {
            for (long faster = clock.getAsLong(); clock.getAsLong() - faster < CALM_NANOS; ) {
                double cost = window(prepare, invoke);
                faster = cost < FASTER * best ? clock.getAsLong() : faster;
                best = Math.min(best, cost);
            }
            wait = awaitJit();
            waited += wait;
        } while (wait > 0 && waited < PATIENCE_NANOS);
    }

    /** Sleeps until the JIT has nothing to do. Returns for how long it was seen at work. */
    public long awaitJit() {
        long started = clock.getAsLong();
        long waited = 0;
        while (waited < PATIENCE_NANOS && jitAtWork.getAsBoolean()) {
            waited = clock.getAsLong() - started;
        }
        return waited;
    }

    /** The mean time of an invocation, over at least one. */
    private double window(Runnable prepare, Runnable invoke) {
        long until = clock.getAsLong() + WINDOW_NANOS;
        long timed = 0;
        int invocations = 0;
        do {
            prepare.run();
            timed -= clock.getAsLong();
            invoke.run();
            timed += clock.getAsLong();
            invocations++;
        } while (clock.getAsLong() - until < 0);
        return (double) timed / invocations;
    }

    /** The JVM reports a compilation only once it is over, so this watches the process's CPU time. */
    private static boolean worksWhileThisThreadSleeps() {
        OperatingSystemMXBean system = (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        long before = system.getProcessCpuTime();
        LockSupport.parkNanos(WINDOW_NANOS);
        return system.getProcessCpuTime() - before >= WINDOW_NANOS / 2;
    }
}
