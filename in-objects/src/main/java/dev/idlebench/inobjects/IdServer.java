package dev.idlebench.inobjects;

import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Settings;

/** A server on any evictor: the object holds only the id, and the evictor keeps the time in tables of its own. */
final class IdServer extends PlainServer {
    private final Evictor evictor;

    IdServer(Settings settings, Evictor evictor) {
        super(settings);
        this.evictor = evictor;
    }

    @Override
    PlainConnection open(int id, long now, long timeout) {
        evictor.track(id, now, timeout);
        return new PlainConnection(id);
    }

    @Override
    void restart(PlainConnection connection, long now, long timeout) {
        evictor.track(connection.socket, now, timeout);
    }

    @Override
    public boolean touch(int id, long now) {
        PlainConnection connection = find(id);
        if (connection == null) {
            return false;
        }
        read(connection.socket, id);
        return evictor.touch(connection.socket, now);
    }

    @Override
    public boolean cancel(int id) {
        PlainConnection connection = find(id);
        if (connection == null) {
            return false;
        }
        read(connection.socket, id);
        drop(id);
        return evictor.cancel(connection.socket);
    }

    @Override
    public int poll(long now) {
        int id = evictor.poll(now);
        if (find(id) != null) {
            drop(id);
        }
        return id;
    }

    @Override
    public long nanosUntilPoll(long now) {
        return evictor.nanosUntilPoll(now);
    }
}
