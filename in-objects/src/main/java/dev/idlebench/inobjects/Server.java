package dev.idlebench.inobjects;

import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.support.Capacity;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What every entrant has: a table from id to the object of each open connection. An open makes a new object, a close
 * drops it, and every event reads its {@code socket}.
 *
 * <p>An object is 256 bytes, its timer's fields included. The padding that stands for the rest is declared in a
 * subclass, which keeps the fields in use together at the front. Each entrant indexes the table itself: a shared
 * accessor would cast the object, and so read a cache line that the timer does not need.
 */
abstract class Server<C> implements Evictor {
    @Nullable
    C[] connections;

    // Keeps the JIT from dropping the reads.
    int socketsRead;
    private int size;

    Server(@Nullable C[] connections) {
        this.connections = connections;
    }

    /** Makes the connection's object, and starts its timer. */
    abstract C open(int id, long now, long timeout);

    /** Restarts the timer of an open connection. */
    abstract void restart(C connection, long now, long timeout);

    /** Makes room for the timers of the ids below {@code capacity}. */
    void grow(int capacity) {}

    @Override
    public final void track(int id, long now, long timeout) {
        Evictor.checkTrack(id, timeout);
        if (id >= connections.length) {
            connections = Arrays.copyOf(connections, Capacity.toHold(id));
            grow(connections.length);
        }
        C connection = connections[id];
        if (connection == null) {
            put(id, open(id, now, timeout));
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
        for (int id = 0; id < connections.length; id++) {
            cancel(id);
        }
    }

    final boolean exists(int id) {
        return id >= 0 && id < connections.length;
    }

    final void put(int id, C connection) {
        connections[id] = connection;
        size++;
    }

    final void drop(int id) {
        connections[id] = null;
        size--;
    }
}
