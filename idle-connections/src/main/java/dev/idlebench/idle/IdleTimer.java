package dev.idlebench.idle;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The idle timer of one connection. Extend it in your connection class, which is fastest, or hold one made by
 * {@link #of}. It runs from {@link IdleConnections#add} until it is cancelled or evicted, and may then be added again.
 * Any thread may call any method.
 */
public abstract class IdleTimer {
    /** In place of a stamp: nothing has arrived since {@link #pinnedDueTick} was worked out. */
    static final int PINNED = -2;

    private static final VarHandle STAMP = field(MethodHandles.lookup(), "stamp", int.class);
    private static final VarHandle OWNER = field(MethodHandles.lookup(), "owner", Watchlist.class);

    // The owner's lock guards these three.
    int slot;
    long pinnedDueTick;
    long timeout;

    // All that a touch needs. They come last, so that they share a cache line with the subclass's first fields.
    int stamp;
    volatile @Nullable Watchlist owner;

    /** Makes a timer that is not being watched. */
    protected IdleTimer() {}

    /** Returns a timer that runs {@code onIdle} when it is evicted. */
    public static IdleTimer of(Runnable onIdle) {
        requireNonNull(onIdle, "onIdle");
        return new IdleTimer() {
            @Override
            protected void onIdle() {
                onIdle.run();
            }
        };
    }

    /**
     * Called once the connection has been silent for its timeout, on the thread that evicts and outside any lock. The
     * timer is no longer watched by then.
     */
    protected abstract void onIdle();

    /**
     * Records that data arrived. It takes no lock, reads no clock and allocates nothing, and does nothing if the timer is
     * not being watched.
     */
    @SuppressWarnings("ReferenceEquality")
    public final void touch() {
        // A thread that is held up here writes an old stamp, perhaps over another's newer one, so it looks again.
        // Only a sweep of this very timer between the two would see it. A compare-and-set would close that window,
        // but cost half as much again, by keeping the cache misses of successive touches apart.
        Watchlist watcher;
        int now;
        do {
            watcher = (Watchlist) OWNER.getOpaque(this);
            if (watcher == null) {
                return;
            }
            now = watcher.stamp();
            STAMP.setOpaque(this, now);
        } while (now != watcher.stamp() || watcher != (Watchlist) OWNER.getOpaque(this));
    }

    /** Stops the timer. Returns true if, and only if, this call kept {@link #onIdle} from running. */
    public final boolean cancel() {
        Watchlist watcher = owner;
        return watcher != null && watcher.cancel(this);
    }

    /**
     * Restarts the timer with another timeout. Returns false, and changes nothing, if it is not being watched.
     *
     * @throws IllegalArgumentException if the timeout is not positive
     */
    public final boolean setTimeout(Duration timeout) {
        long nanos = timeoutNanos(timeout);
        Watchlist watcher = owner;
        return watcher != null && watcher.restart(this, nanos);
    }

    /** Returns false if the timer is being watched. It is atomic, since two watchlists share no lock. */
    static boolean claim(IdleTimer timer, Watchlist watcher) {
        Watchlist last = timer.owner;
        return (last == null || last.isClosed()) && OWNER.compareAndSet(timer, last, watcher);
    }

    static int stampOf(IdleTimer timer) {
        return (int) STAMP.getVolatile(timer);
    }

    /** Replaces the stamp with the tick at which it falls due, unless a touch has replaced it first. */
    static void pin(IdleTimer timer, int stamp, long dueTick) {
        timer.pinnedDueTick = dueTick;
        STAMP.compareAndSet(timer, stamp, PINNED);
    }

    static long timeoutNanos(Duration timeout) {
        long nanos = NANOSECONDS.convert(timeout); // Saturates, where toNanos() throws.
        if (nanos <= 0) {
            throw new IllegalArgumentException("timeout must be positive: " + timeout);
        }
        return nanos;
    }

    static VarHandle field(MethodHandles.Lookup owner, String name, Class<?> type) {
        try {
            return owner.findVarHandle(owner.lookupClass(), name, type);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }
}
