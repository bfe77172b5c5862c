package dev.idlebench.harness.serve;

import dev.idlebench.spi.Strategy;
import java.util.Optional;

/** A strategy that keeps time by the real clock and not by the times that it is given, so no replay can drive it. */
public interface SelfTimed extends Strategy {
    /** Sets what it calls, from any thread, once it has found a silent connection. */
    default void wakes(Runnable eventLoop) {}

    /** The thread on which it keeps time, if it has one. Its CPU time is part of the timer's cost. */
    default Optional<Thread> thread() {
        return Optional.empty();
    }
}
