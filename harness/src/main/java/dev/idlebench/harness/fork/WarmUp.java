package dev.idlebench.harness.fork;

import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.util.function.LongSupplier;

/** Repeats a benchmark's invocation until it is steady: it has stopped getting faster, and the JIT has gone quiet. */
public final class WarmUp {
    private static final long WINDOW_NANOS = 20_000_000;
    private static final double FASTER = 0.97;
    /** The share of a window that the JIT may spend on odds and ends. */
    private static final double JIT_AT_REST = 0.2;
    /** The JIT alone holds up a warm-up for no longer: it never rests for a strategy that keeps loading classes. */
    private static final long JIT_PATIENCE_NANOS = 10_000_000_000L;

    private final LongSupplier clock;
    private final LongSupplier jitNanos;

    public WarmUp() {
        this(System::nanoTime, () -> {
            CompilationMXBean jit = ManagementFactory.getCompilationMXBean();
            return jit == null ? 0 : 1_000_000 * jit.getTotalCompilationTime(); // There is none under -Xint.
        });
    }

    WarmUp(LongSupplier clock, LongSupplier jitNanos) {
        this.clock = clock;
        this.jitNanos = jitNanos;
    }

    /** Returns once nothing has changed for {@code calmNanos}. Only the second of the two steps is timed. */
    public void untilSteady(long calmNanos, Runnable prepare, Runnable invoke) {
        long started = clock.getAsLong();
        long changed = started;
        double best = Double.POSITIVE_INFINITY;
        for (long now = started; now - changed < calmNanos; ) {
            long from = now;
            long compiled = jitNanos.getAsLong();
            double cost = window(prepare, invoke);
            now = clock.getAsLong();
            boolean compiling = (double) (jitNanos.getAsLong() - compiled) > JIT_AT_REST * (double) (now - from);
            if (cost < FASTER * best || (compiling && now - started < JIT_PATIENCE_NANOS)) {
                changed = now;
            }
            best = Math.min(best, cost);
        }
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
}
