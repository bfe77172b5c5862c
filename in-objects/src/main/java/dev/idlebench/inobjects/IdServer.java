package dev.idlebench.inobjects;

import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Settings;

/** A server on any evictor: the object holds only the id, and the evictor keeps the time in tables of its own. */
final class IdServer extends Server<IdServer.Connection> {
    private final Evictor evictor;

    IdServer(Settings settings, Evictor evictor) {
        super(new Connection[settings.expectedConnections()]);
        this.evictor = evictor;
    }

    @Override
    Connection open(int id, long now, long timeout) {
        evictor.track(id, now, timeout);
        return new Padded(id);
    }

    @Override
    void restart(Connection connection, long now, long timeout) {
        evictor.track(connection.socket, now, timeout);
    }

    @Override
    public boolean touch(int id, long now) {
        Connection connection = exists(id) ? connections[id] : null;
        if (connection == null) {
            return false;
        }
        socketsRead += connection.socket;
        return evictor.touch(connection.socket, now);
    }

    @Override
    public boolean cancel(int id) {
        Connection connection = exists(id) ? connections[id] : null;
        if (connection == null) {
            return false;
        }
        socketsRead += connection.socket;
        drop(id);
        return evictor.cancel(connection.socket);
    }

    @Override
    public int poll(long now) {
        int id = evictor.poll(now);
        if (exists(id) && connections[id] != null) {
            drop(id);
        }
        return id;
    }

    @Override
    public long nanosUntilPoll(long now) {
        return evictor.nanosUntilPoll(now);
    }

    static class Connection {
        final int socket;

        Connection(int socket) {
            this.socket = socket;
        }
    }

    @SuppressWarnings("UnusedVariable")
    private static final class Padded extends Connection {
        long p0, p1, p2, p3, p4, p5, p6, p7, p8, p9, p10, p11, p12, p13, p14;
        long p15, p16, p17, p18, p19, p20, p21, p22, p23, p24, p25, p26, p27, p28, p29;

        Padded(int socket) {
            super(socket);
        }
    }
}
