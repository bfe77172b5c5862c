package dev.idlebench.inobjects;

import dev.idlebench.spi.Settings;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A server with no timer. It evicts nobody, so it makes no object for a reconnect. */
final class FloorServer extends Server<PlainConnection> {
    private @Nullable PlainConnection[] connections;

    FloorServer(Settings settings) {
        connections = new PlainConnection[settings.expectedConnections()];
    }

    @Override
    @Nullable
    PlainConnection[] table() {
        return connections;
    }

    @Override
    void grow(int capacity) {
        connections = Arrays.copyOf(connections, capacity);
    }

    @Override
    PlainConnection open(int id, long now, long timeout) {
        return new PlainConnection(id);
    }

    /** The object is that of a silent connection, which a timer would have evicted. */
    @Override
    void restart(PlainConnection connection, long now, long timeout) {
        connections[connection.socket] = new PlainConnection(connection.socket);
    }

    @Override
    public boolean touch(int id, long now) {
        PlainConnection connection = id >= 0 && id < connections.length ? connections[id] : null;
        if (connection != null) {
            read(connection.socket, id);
        }
        return connection != null;
    }

    @Override
    public boolean cancel(int id) {
        boolean open = touch(id, 0);
        if (open) {
            drop(id);
        }
        return open;
    }

    @Override
    public int poll(long now) {
        return NONE;
    }

    @Override
    public long nanosUntilPoll(long now) {
        return Long.MAX_VALUE;
    }
}
