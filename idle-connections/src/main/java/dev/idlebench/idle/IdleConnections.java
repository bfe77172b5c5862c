package dev.idlebench.idle;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.StampedLock;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Watches the {@link IdleTimer}s of a server's connections, and evicts those that have gone silent. Either
 * {@link #start} it on a thread of its own, or let an event loop drive it:
 *
 * <pre>{@code
 * while (true) {
 *     selector.select(this::serve, 1 + idle.nanosUntilPoll() / 1_000_000); // serve calls touch, add or cancel
 *     idle.evictIdle();
 * }
 * }</pre>
 *
 * <ul>
 *   <li>Any thread may call anything. Callbacks run outside any lock, and may throw, add and cancel.
 *   <li>An eviction is never early, and at most three ticks late for a caller who follows {@link #nanosUntilPoll}.
 *   <li>The server's stall is not the client's silence: a gap of over ten ticks between two calls of {@link #evictIdle}
 *       counts as ten. A caller that is always that late still evicts within twice the timeout.
 *   <li>No call takes time in proportion to the connections, and memory follows their number up and down.
 *   <li>A call that throws, even {@link OutOfMemoryError}, leaves the instance sound.
 * </ul>
 */
public final class IdleConnections implements AutoCloseable {
    private static final int VISITS_IN_A_CALL = 1_024;
    private static final int FEWEST_BUCKETS = 1 << 10;
    private static final int MOST_BUCKETS = 1 << 15;
    private static final Duration SHORTEST_TICK = Duration.ofNanos(1_000);
    private static final Duration LONGEST_TICK = Duration.ofDays(1);

    final Ticks ticks;

    private final long defaultTimeout;
    private final long tick;
    private final LongSupplier nanoClock;
    private final ForgivingClock clock;
    private final StampedLock lock = new StampedLock();
    // Absent once closed, which lets go of every timer at once.
    private @Nullable Ring ring;

    private volatile boolean closed;
    private volatile boolean sweepDue;
    private volatile long nextTickReading;
    private volatile @Nullable Thread evictor;

    /**
     * Makes an instance for a loop that calls {@link #evictIdle}. The tick is a hundredth of the timeout, from 1 ms to
     * 100 ms.
     *
     * @throws IllegalArgumentException if the timeout is not positive
     */
    public IdleConnections(Duration timeout) {
        this(timeout, defaultTick(timeout), System::nanoTime);
    }

    /**
     * Makes an instance with a tick and a clock of your choice. The clock gives nanoseconds, as {@link System#nanoTime}
     * does; it may be negative, wrap or step back.
     *
     * @throws IllegalArgumentException if the timeout is not positive, or the tick is not from 1 µs to a day
     */
    public IdleConnections(Duration timeout, Duration tick, LongSupplier nanoClock) {
        if (tick.compareTo(SHORTEST_TICK) < 0 || tick.compareTo(LONGEST_TICK) > 0) {
            throw new IllegalArgumentException("tick must be from 1 us to a day: " + tick);
        }
        this.defaultTimeout = timeoutNanos(timeout);
        this.tick = tick.toNanos();
        this.nanoClock = requireNonNull(nanoClock, "nanoClock");
        // A turn of the ring lasts two to four timeouts.
        long wanted = 4 * Long.highestOneBit(defaultTimeout / this.tick + 3);
        int buckets = (int) Math.max(FEWEST_BUCKETS, Math.min(wanted, MOST_BUCKETS));
        clock = new ForgivingClock(nanoClock, this.tick, defaultTimeout);
        ticks = new Ticks(clock, this.tick, 2 * buckets);
        ring = new Ring(ticks, buckets);
        nextTickReading = ticks.readingAtNextTick();
    }

    /**
     * Returns an instance that evicts on a daemon thread of its own, until it is closed. What a callback throws goes to
     * that thread's uncaught-exception handler, and the thread goes on.
     *
     * @throws IllegalArgumentException if the timeout is not positive
     */
    public static IdleConnections start(Duration timeout) {
        IdleConnections idle = new IdleConnections(timeout);
        Thread thread = new Thread(null, idle::evictUntilClosed, "idle-connections", 0, false);
        thread.setDaemon(true);
        idle.evictor = thread;
        thread.start();
        return idle;
    }

    /**
     * Starts to watch a timer, with the default timeout.
     *
     * @throws IllegalStateException if the timer is being watched, here or elsewhere, or this instance is closed
     */
    public void add(IdleTimer timer) {
        add(timer, defaultTimeout);
    }

    /**
     * Starts to watch a timer, with a timeout of its own.
     *
     * @throws IllegalArgumentException if the timeout is not positive
     * @throws IllegalStateException if the timer is being watched, here or elsewhere, or this instance is closed
     */
    public void add(IdleTimer timer, Duration timeout) {
        add(timer, timeoutNanos(timeout));
    }

    private void add(IdleTimer timer, long timeout) {
        long held = lock.writeLock();
        try {
            if (ring == null) {
                throw new IllegalStateException("this IdleConnections is closed");
            }
            int slot = ring.reserve();
            if (!IdleTimer.claim(timer, this)) {
                throw new IllegalStateException("the timer is already being watched; touch it, or cancel it first");
            }
            clock.noteTimeout(timeout);
            ring.add(timer, slot, timeout);
        } finally {
            lock.unlockWrite(held);
        }
    }

    /**
     * Runs the callbacks of idle timers, the longest overdue first, and returns how many. One call looks at about a
     * thousand timers at most; {@link #nanosUntilPoll} is then 0 until the rest are done.
     *
     * <p>If callbacks throw exceptions, the others still run and the first is thrown at the end. An {@link Error} ends
     * the call at once, and the next call goes on from there.
     */
    public int evictIdle() {
        long untilVisits = advance() + VISITS_IN_A_CALL;
        int evicted = 0;
        RuntimeException failure = null;
        // One at a time, so that a touch or a cancel counts until the moment of the callback.
        for (IdleTimer timer = nextIdle(untilVisits); timer != null; timer = nextIdle(untilVisits)) {
            evicted++;
            failure = report(timer, failure);
        }
        if (failure != null) {
            throw failure;
        }
        return evicted;
    }

    /** Returns how long the caller may sleep before {@link #evictIdle}: 0 while more is due, and never over a tick. */
    public long nanosUntilPoll() {
        if (closed) {
            return tick;
        }
        return sweepDue ? 0 : Math.max(0, Math.min(nextTickReading - nanoClock.getAsLong(), tick));
    }

    /** Returns the number of timers being watched. */
    public int size() {
        long held = lock.writeLock();
        try {
            return ring == null ? 0 : ring.size();
        } finally {
            lock.unlockWrite(held);
        }
    }

    /**
     * Stops watching every timer, without its callback, and ends the thread of {@link #start}. It does not wait for a
     * callback that is under way. Closing again does nothing.
     */
    @Override
    public void close() {
        long held = lock.writeLock();
        ring = null;
        closed = true;
        lock.unlockWrite(held);
        LockSupport.unpark(evictor);
    }

    boolean isClosed() {
        return closed;
    }

    boolean cancel(IdleTimer timer) {
        long held = lock.writeLock();
        try {
            if (ring == null || !IdleTimer.isOwnedBy(timer, this)) {
                return false;
            }
            ring.remove(timer);
            IdleTimer.disown(timer);
            return true;
        } finally {
            lock.unlockWrite(held);
        }
    }

    boolean restart(IdleTimer timer, long timeout) {
        long held = lock.writeLock();
        try {
            if (ring == null || !IdleTimer.isOwnedBy(timer, this)) {
                return false;
            }
            ring.restart(timer, timeout);
            clock.noteTimeout(timeout);
            return true;
        } finally {
            lock.unlockWrite(held);
        }
    }

    /** Reads the clock, and returns the ring's count of visits. */
    private long advance() {
        long held = lock.writeLock();
        try {
            if (ring == null) {
                return 0;
            }
            ticks.advance();
            sweepDue = ring.isSweepDue();
            nextTickReading = ticks.readingAtNextTick();
            return ring.visits();
        } finally {
            lock.unlockWrite(held);
        }
    }

    private @Nullable IdleTimer nextIdle(long untilVisits) {
        if (!sweepDue) {
            return null;
        }
        long held = lock.writeLock();
        try {
            if (ring == null) {
                return null;
            }
            IdleTimer timer = ring.sweep(untilVisits);
            if (timer == null) {
                sweepDue = ring.isSweepDue();
            } else {
                IdleTimer.disown(timer);
            }
            return timer;
        } finally {
            lock.unlockWrite(held);
        }
    }

    /** Runs the callback, and returns the first failure so far. */
    @SuppressWarnings("ReferenceEquality") // An exception cannot suppress itself.
    private static @Nullable RuntimeException report(IdleTimer timer, @Nullable RuntimeException first) {
        try {
            timer.onIdle();
        } catch (RuntimeException e) {
            if (first == null) {
                return e;
            }
            if (first != e) {
                first.addSuppressed(e);
            }
        }
        return first;
    }

    private void evictUntilClosed() {
        while (!closed) {
            try {
                Thread.interrupted(); // A callback may have set the flag, and parking would then spin.
                LockSupport.parkNanos(this, nanosUntilPoll());
                evictIdle();
            } catch (Throwable failure) {
                reportUncaught(failure);
            }
        }
    }

    private static void reportUncaught(Throwable failure) {
        Thread thread = Thread.currentThread();
        try {
            thread.getUncaughtExceptionHandler().uncaughtException(thread, failure);
        } catch (Throwable ignored) {
            // Memory may have run out here too, and without this thread nobody would ever be evicted.
        }
    }

    static long timeoutNanos(Duration timeout) {
        long nanos = NANOSECONDS.convert(timeout); // Saturates, where toNanos() throws.
        if (nanos <= 0) {
            throw new IllegalArgumentException("timeout must be positive: " + timeout);
        }
        return nanos;
    }

    private static Duration defaultTick(Duration timeout) {
        return Duration.ofNanos(Math.max(1_000_000, Math.min(timeoutNanos(timeout) / 100, 100_000_000)));
    }
}
