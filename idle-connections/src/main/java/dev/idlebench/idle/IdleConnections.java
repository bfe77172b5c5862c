package dev.idlebench.idle;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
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
 *       counts as ten. Gaps that keep coming are the caller's pace and count in full, so a caller that always takes up to
 *       a fifth of the timeout still evicts within twice the timeout.
 *   <li>No call takes time in proportion to the connections, and memory follows their number up and down.
 *   <li>A call that throws, even {@link OutOfMemoryError}, leaves the instance sound.
 * </ul>
 */
public final class IdleConnections implements AutoCloseable {
    private static final Duration SHORTEST_TICK = Duration.ofNanos(1_000);
    private static final Duration LONGEST_TICK = Duration.ofDays(1);

    private final long defaultTimeout;
    private final Watchlist timers;
    private volatile @Nullable EvictingThread thread;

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
        defaultTimeout = IdleTimer.timeoutNanos(timeout);
        timers = new Watchlist(defaultTimeout, tick.toNanos(), requireNonNull(nanoClock, "nanoClock"));
    }

    /**
     * Returns an instance that evicts on a daemon thread of its own, until it is closed. What a callback throws goes to
     * that thread's uncaught-exception handler, and the thread goes on.
     *
     * @throws IllegalArgumentException if the timeout is not positive
     */
    public static IdleConnections start(Duration timeout) {
        IdleConnections idle = new IdleConnections(timeout);
        EvictingThread thread = new EvictingThread(idle);
        idle.thread = thread;
        thread.start();
        return idle;
    }

    /**
     * Starts to watch a timer, with the default timeout.
     *
     * @throws IllegalStateException if the timer is being watched, here or elsewhere, or this instance is closed
     */
    public void add(IdleTimer timer) {
        timers.add(timer, defaultTimeout);
    }

    /**
     * Starts to watch a timer, with a timeout of its own.
     *
     * @throws IllegalArgumentException if the timeout is not positive
     * @throws IllegalStateException if the timer is being watched, here or elsewhere, or this instance is closed
     */
    public void add(IdleTimer timer, Duration timeout) {
        timers.add(timer, IdleTimer.timeoutNanos(timeout));
    }

    /**
     * Runs the callbacks of idle timers, the longest overdue first, and returns how many. One call looks at about a
     * thousand timers at most; {@link #nanosUntilPoll} is then 0 until the rest are done.
     *
     * <p>If callbacks throw exceptions, the others still run and the first is thrown at the end. An {@link Error} ends
     * the call at once, and the next call goes on from there.
     */
    public int evictIdle() {
        long limit = timers.beginSweep();
        int evicted = 0;
        RuntimeException failure = null;
        // One at a time, so that a touch or a cancel counts until the moment of the callback.
        for (IdleTimer timer = timers.takeIdle(limit); timer != null; timer = timers.takeIdle(limit)) {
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
        return timers.nanosUntilSweep();
    }

    /** Returns the number of timers being watched. */
    public int size() {
        return timers.size();
    }

    /**
     * Stops watching every timer, without its callback, and ends the thread of {@link #start}. It does not wait for a
     * callback that is under way. Closing again does nothing.
     */
    @Override
    public void close() {
        timers.close();
        EvictingThread started = thread;
        if (started != null) {
            started.finish();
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
        } catch (Throwable fatal) {
            if (first != null) {
                fatal.addSuppressed(first);
            }
            throw fatal;
        }
        return first;
    }

    private static Duration defaultTick(Duration timeout) {
        return Duration.ofNanos(Math.max(1_000_000, Math.min(IdleTimer.timeoutNanos(timeout) / 100, 100_000_000)));
    }
}
