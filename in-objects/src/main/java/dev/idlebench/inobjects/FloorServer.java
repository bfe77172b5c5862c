package dev.idlebench.inobjects;

import dev.idlebench.spi.Settings;

/** A server with no timer. It evicts nobody, so it makes no object for a reconnect. */
final class FloorServer extends PlainServer {

    FloorServer(Settings settings) {
        super(settings);
    }

    @Override
    PlainConnection open(int id, long now, long timeout) {
        return new PlainConnection(id);
    }

    /** The object is that of a silent connection, which a timer would have evicted. */
    @Override
    void restart(PlainConnection connection, long now, long timeout) {
        table()[connection.socket] = new PlainConnection(connection.socket);
    }

    @Override
    public boolean touch(int id, long now) {
        PlainConnection connection = find(id);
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
