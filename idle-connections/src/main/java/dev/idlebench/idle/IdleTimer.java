package dev.idlebench.idle;

import static java.util.Objects.requireNonNull;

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
    /** In place of a stamp: nothing has arrived since {@link #pinnedDeadline} was worked out. */
    static final int PINNED = -1;

    private static final VarHandle STAMP = field("stamp", int.class);
    private static final VarHandle OWNER = field("owner", IdleConnections.class);

    // The owner's lock guards these four.
    int slot;
    int bucket;
    long pinnedDeadline;
    long timeout;

    // All that a touch needs. They come last, so that they share a cache line with the subclass's first fields.
    @SuppressWarnings("UnusedVariable") // Used through STAMP.
    private int stamp;

    @SuppressWarnings("UnusedVariable") // Used through OWNER.
    private @Nullable IdleConnections owner;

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
    public final void touch() {
        // TOUCH
        int seen;
        int now;
        do {
            seen = (int) STAMP.getOpaque(this);
            IdleConnections watcher = (IdleConnections) OWNER.getOpaque(this);
            if (watcher == null) {
                return;
            }
            now = watcher.ticks.stamp();
        } while (seen != now && !STAMP.weakCompareAndSetPlain(this, seen, now));
        // END
    }

    /** Stops the timer. Returns true if, and only if, this call kept {@link #onIdle} from running. */
    public final boolean cancel() {
        IdleConnections watcher = owner();
        return watcher != null && watcher.cancel(this);
    }

    /**
     * Restarts the timer with another timeout. Returns false, and changes nothing, if it is not being watched.
     *
     * @throws IllegalArgumentException if the timeout is not positive
     */
    public final boolean setTimeout(Duration timeout) {
        long nanos = IdleConnections.timeoutNanos(timeout);
        IdleConnections watcher = owner();
        return watcher != null && watcher.restart(this, nanos);
    }

    // The rest is private or static, so that it takes no name away from a subclass.

    private @Nullable IdleConnections owner() {
        return (IdleConnections) OWNER.getAcquire(this);
    }

    @SuppressWarnings("ReferenceEquality")
    static boolean isOwnedBy(IdleTimer timer, IdleConnections watcher) {
        return timer.owner() == watcher;
    }

    /** Returns false if the timer is being watched. It is atomic, since two instances share no lock. */
    static boolean claim(IdleTimer timer, IdleConnections watcher) {
        IdleConnections last = timer.owner();
        return (last == null || last.isClosed()) && OWNER.compareAndSet(timer, last, watcher);
    }

    static void disown(IdleTimer timer) {
        OWNER.setRelease(timer, null);
    }

    static int stampOf(IdleTimer timer) {
        return (int) STAMP.getOpaque(timer);
    }

    static void stamp(IdleTimer timer, int stamp) {
        STAMP.setOpaque(timer, stamp);
    }

    /** Replaces the stamp with the deadline that it stands for, unless a touch has replaced it first. */
    static void pin(IdleTimer timer, int stamp, long deadline) {
        timer.pinnedDeadline = deadline;
        STAMP.compareAndSet(timer, stamp, PINNED);
    }

    private static VarHandle field(String name, Class<?> type) {
        try {
            return MethodHandles.lookup().findVarHandle(IdleTimer.class, name, type);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }
}
