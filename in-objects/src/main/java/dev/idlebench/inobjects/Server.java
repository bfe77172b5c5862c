package dev.idlebench.inobjects;

import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.support.Capacity;
import org.jspecify.annotations.Nullable;

/**
 * What every entrant has: a table from id to the object of each open connection. An open makes a new object, a close
 * drops it, and every event reads its {@code socket}.
 *
 * <p>An object is 256 bytes, its timer's fields included. The padding that stands for the rest comes last, which keeps
 * the fields in use together. No field is final, since that would add a fence to each open. And each entrant has a
 * table of its own type: a shared one would need a cast, and so a cache line that the timer does not.
 */
abstract class Server<C> implements Evictor {
    private int size;

    abstract @Nullable C[] table();

    /** Makes the connection's object, and starts its timer. */
    abstract C open(int id, long now, long timeout);

    /** Restarts the timer of an open connection. */
    abstract void restart(C connection, long now, long timeout);

    /** Makes room for the ids below {@code capacity}. */
    abstract void grow(int capacity);

    @Override
    public final void track(int id, long now, long timeout) {
        Evictor.checkTrack(id, timeout);
        if (id >= table().length) {
            grow(Capacity.toHold(id));
        }
        C connection = table()[id];
        if (connection == null) {
            table()[id] = open(id, now, timeout);
            size++;
        } else {
            restart(connection, now, timeout);
        }
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public final void clear() {
        for (int id = 0; id < table().length; id++) {
            cancel(id);
        }
    }

    /** Uses what an event has read from its object, so that the JIT cannot drop the read. */
    static void read(int socket, int id) {
        if (socket != id) {
            throw new IllegalStateException("id " + id + " found the object of " + socket);
        }
    }

    final void drop(int id) {
        table()[id] = null;
        size--;
    }
}
