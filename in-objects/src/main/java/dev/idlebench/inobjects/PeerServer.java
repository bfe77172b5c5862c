package dev.idlebench.inobjects;

import dev.idlebench.peers.LazyTimers;
import dev.idlebench.spi.Settings;
import dev.idlebench.spi.support.Deadlines;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A server on a peer's timers, on one thread and with no lock. A message stores the time in the object, and a close
 * leaves the timer for the id's next connection.
 */
final class PeerServer extends Server<PeerServer.Connection> implements LazyTimers.Connections {
    private final long start;
    private final LazyTimers timers;
    private final long typicalTimeout;
    // For each id, the deadline that its last connection left, and so the latest at which its timer fires. It is absent
    // while every timeout is the typical one, since any timer will then do.
    private long @Nullable [] deadlinesLeft;
    private @Nullable Connection[] connections;

    PeerServer(Settings settings, LazyTimers.Factory library) {
        connections = new Connection[settings.expectedConnections()];
        start = settings.start();
        typicalTimeout = settings.typicalTimeout();
        timers = library.create(settings, this);
    }

    @Override
    @Nullable
    Connection[] table() {
        return connections;
    }

    @Override
    void grow(int capacity) {
        connections = Arrays.copyOf(connections, capacity);
        timers.grow(capacity);
        if (deadlinesLeft != null) {
            deadlinesLeft = Arrays.copyOf(deadlinesLeft, capacity);
        }
    }

    @Override
    Connection open(int id, long now, long timeout) {
        Connection connection = new Padded(id);
        start(connection, now, timeout);
        return connection;
    }

    @Override
    void restart(Connection connection, long now, long timeout) {
        leave(connection);
        start(connection, now, timeout);
    }

    @Override
    public boolean touch(int id, long now) {
        Connection connection = find(id);
        if (connection == null) {
            return false;
        }
        read(connection.socket, id);
        connection.lastSeen = now;
        return true;
    }

    @Override
    public boolean cancel(int id) {
        Connection connection = find(id);
        if (connection == null) {
            return false;
        }
        read(connection.socket, id);
        leave(connection);
        drop(id);
        return true;
    }

    @Override
    public boolean evict(int id) {
        boolean open = connections[id] != null;
        if (open) {
            drop(id);
        }
        return open;
    }

    @Override
    public int poll(long now) {
        return timers.poll(now - start);
    }

    @Override
    public long nanosUntilPoll(long now) {
        return size() == 0 ? Long.MAX_VALUE : Math.max(0, timers.nextPoll() - (now - start));
    }

    @Override
    public long deadlineOf(int id) {
        Connection connection = connections[id];
        return connection == null ? 0 : deadline(connection);
    }

    @Override
    public void deadlinesOf(int[] ids, int count, long[] deadlines) {
        for (int i = 0; i < count; i++) {
            deadlines[i] = deadlineOf(ids[i]);
        }
    }

    private void start(Connection connection, long now, long timeout) {
        if (deadlinesLeft == null && timeout != typicalTimeout) {
            deadlinesLeft = new long[connections.length];
            Arrays.fill(deadlinesLeft, Deadlines.after(now - start, typicalTimeout));
        }
        connection.lastSeen = now;
        connection.timeout = timeout;
        long deadline = deadline(connection);
        boolean earlier = deadlinesLeft != null && deadline < deadlinesLeft[connection.socket];
        timers.armBy(connection.socket, now - start, deadline, earlier);
    }

    private void leave(Connection connection) {
        if (deadlinesLeft != null) {
            deadlinesLeft[connection.socket] = deadline(connection);
        }
    }

    private long deadline(Connection connection) {
        return Deadlines.after(connection.lastSeen - start, connection.timeout);
    }

    private @Nullable Connection find(int id) {
        return id >= 0 && id < connections.length ? connections[id] : null;
    }

    static class Connection {
        int socket;
        long lastSeen;
        long timeout;

        Connection(int socket) {
            this.socket = socket;
        }
    }

    @SuppressWarnings("UnusedVariable")
    private static final class Padded extends Connection {
        long p0, p1, p2, p3, p4, p5, p6, p7, p8, p9, p10, p11, p12, p13, p14;
        long p15, p16, p17, p18, p19, p20, p21, p22, p23, p24, p25, p26, p27;

        Padded(int socket) {
            super(socket);
        }
    }
}
