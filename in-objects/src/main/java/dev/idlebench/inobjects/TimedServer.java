package dev.idlebench.inobjects;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A server on one thread and with no lock, where a message only stores the time in the object. */
abstract class TimedServer extends Server<TimedConnection> {
    @Nullable
    TimedConnection[] connections;

    TimedServer(int capacity) {
        connections = new TimedConnection[capacity];
    }

    /** Notes what must outlast a connection that closes. */
    abstract void leave(TimedConnection connection);

    @Override
    final @Nullable TimedConnection[] table() {
        return connections;
    }

    @Override
    void grow(int capacity) {
        connections = Arrays.copyOf(connections, capacity);
    }

    @Override
    public final boolean touch(int id, long now) {
        TimedConnection connection = find(id);
        if (connection == null) {
            return false;
        }
        read(connection.socket, id);
        connection.lastSeen = now;
        return true;
    }

    @Override
    public final boolean cancel(int id) {
        TimedConnection connection = find(id);
        if (connection == null) {
            return false;
        }
        read(connection.socket, id);
        leave(connection);
        drop(id);
        return true;
    }

    private @Nullable TimedConnection find(int id) {
        return id >= 0 && id < connections.length ? connections[id] : null;
    }
}
