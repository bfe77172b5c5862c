package dev.idlebench.harness.compare.child;

import java.util.Optional;

/** Judges from another thread whether a replay has hung or is too slow to be worth finishing. */
public final class Watchdog {
    /** The most that a step, which is an event or a drain, may cost on average. */
    public static final long NANOS_PER_STEP = 5_000;

    /** The reason given for a strategy that costs more. */
    public static final String TOO_SLOW = "averaged over 5 us a step";

    // Covers making the evictor, a cold JIT and a busy machine.
    private static final long GRACE_NANOS = 2_000_000_000L;
    // No sound strategy needs more drains for each event or tick. Without a cap, one that always asks to be woken in a
    // nanosecond would earn time for ever.
    private static final int DRAINS_EARNED = 4;

    private final long started = System.nanoTime();
    private volatile long events;
    private volatile long steps;

    void reached(long events, long drains, long ticks) {
        this.events = events;
        this.steps = events + Math.min(drains, DRAINS_EARNED * (events + ticks));
    }

    long elapsedNanos() {
        return System.nanoTime() - started;
    }

    Optional<AuditFinding> verdict() {
        if (elapsedNanos() <= GRACE_NANOS + NANOS_PER_STEP * steps) {
            return Optional.empty();
        }
        double stepsPerEvent = events == 0 ? 1 : (double) steps / (double) events;
        return Optional.of(new AuditFinding.TooSlow("hung or " + TOO_SLOW, NANOS_PER_STEP * stepsPerEvent));
    }
}
