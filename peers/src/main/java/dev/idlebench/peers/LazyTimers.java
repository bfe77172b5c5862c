package dev.idlebench.peers;

import static dev.idlebench.spi.Evictor.AGAIN;
import static dev.idlebench.spi.Evictor.NONE;

import dev.idlebench.spi.Settings;
import dev.idlebench.spi.support.IdSet;
import org.agrona.collections.IntArrayList;

/**
 * A library's one-shot timers, one for each id, used lazily. Touches and cancels never reach the library: when a timer
 * fires, its id is evicted, dropped or armed again. Times count from the start.
 */
public abstract class LazyTimers {
    // Invariant: an open connection is armed no later than its deadline, or else is among the suspects.

    /** Where the true deadlines are kept: in a table, or in connection objects. */
    public interface Connections {
        /** Returns 0, which is always past, if the connection is not open. */
        long deadlineOf(int id);

        /** Does {@link #deadlineOf} for the first {@code count} ids, so that the cache misses overlap. */
        void deadlinesOf(int[] ids, int count, long[] deadlines);

        /** Closes a connection. Returns false if it was not open. */
        boolean evict(int id);
    }

    /** The constructor of a subclass. */
    public interface Factory {
        /** Returns timers with room for the expected connections. */
        LazyTimers create(Settings settings, Connections connections);
    }

    final Connections connections;
    private final IdSet armed;
    private final IntArrayList suspects = new IntArrayList();

    LazyTimers(Settings settings, Connections connections) {
        this.connections = connections;
        armed = new IdSet(settings.expectedConnections());
    }

    /** Makes room for the timers of the ids below {@code capacity}. */
    abstract void growTimers(int capacity);

    /** Starts a timer for an id that has none. The deadline is after {@code elapsed}. */
    abstract void arm(int id, long elapsed, long deadline);

    /** Stops a timer that has not fired. */
    abstract void disarm(int id);

    /** Fires some due timers, and arms each again or calls {@link #suspect}. Returns false if none was due. */
    abstract boolean fire(long elapsed);

    /** Returns when {@link #fire} should next be called. */
    abstract long nextFiring();

    final boolean isArmed(int id) {
        return armed.contains(id);
    }

    /** Takes an id whose timer has fired. It is checked again before it is evicted. */
    final void suspect(int id) {
        armed.remove(id);
        suspects.pushInt(id);
    }

    /** Makes room for the ids below {@code capacity}. */
    public final void grow(int capacity) {
        armed.grow(capacity);
        growTimers(capacity);
    }

    /**
     * Makes sure that an id has a timer that fires in time.
     *
     * @param earlier false if any timer that the id already has will do
     */
    public final void armBy(int id, long elapsed, long deadline, boolean earlier) {
        if (armed.add(id)) {
            arm(id, elapsed, deadline);
        } else if (earlier) {
            disarm(id);
            arm(id, elapsed, deadline);
        }
    }

    /** Returns when {@link #poll} should next be called. At least one connection is open. */
    public final long nextPoll() {
        return suspects.isEmpty() ? nextFiring() : 0;
    }

    /** Answers as {@link dev.idlebench.spi.Evictor#poll} does. */
    public final int poll(long elapsed) {
        while (!suspects.isEmpty()) {
            int id = suspects.popInt();
            if (evicts(id, elapsed)) {
                return id;
            }
        }
        return fire(elapsed) ? AGAIN : NONE;
    }

    private boolean evicts(int id, long elapsed) {
        if (armed.contains(id)) { // Opened anew since its timer fired.
            return false;
        }
        long deadline = connections.deadlineOf(id);
        if (deadline <= elapsed) {
            return connections.evict(id);
        }
        armed.add(id);
        arm(id, elapsed, deadline);
        return false;
    }
}
