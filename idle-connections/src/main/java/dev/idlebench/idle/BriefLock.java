package dev.idlebench.idle;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/**
 * A lock for work that is brief and never blocks. A waiter naps and looks again, so that unlocking is a single store:
 * the JDK's locks must also look for a thread to wake, which waits for every cache miss before it. It allocates nothing,
 * and is not reentrant.
 */
final class BriefLock {
    private static final long FIRST_NAP_NANOS = 10_000;
    private static final long LONGEST_NAP_NANOS = 1_000_000;
    private static final int LOOKS_AFTER_A_NAP = 64;

    private final AtomicBoolean held = new AtomicBoolean();
    private final AtomicInteger waiters = new AtomicInteger();

    void lock() {
        if (!held.compareAndSet(false, true)) {
            await();
        }
    }

    void unlock() {
        held.set(false);
    }

    /** For a thread that takes the lock again and again, which waiters would otherwise always find held. */
    void giveWay() {
        if (waiters.get() > 0) {
            LockSupport.parkNanos(this, 5 * FIRST_NAP_NANOS);
        }
    }

    private void await() {
        boolean interrupted = false;
        waiters.incrementAndGet();
        try {
            long nap = FIRST_NAP_NANOS;
            do {
                interrupted |= Thread.interrupted(); // With the flag set, a nap would end at once.
                LockSupport.parkNanos(this, nap);
                nap = Math.min(nap + nap / 4, LONGEST_NAP_NANOS);
            } while (!snatch());
        } finally {
            waiters.decrementAndGet();
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** A thread in a tight loop leaves the lock free for only nanoseconds, so a single look could miss it for ever. */
    private boolean snatch() {
        for (int look = 0; look < LOOKS_AFTER_A_NAP; look++) {
            if (held.compareAndSet(false, true)) {
                return true;
            }
        }
        return false;
    }
}
