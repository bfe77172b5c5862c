package dev.idlebench.inobjects;

import dev.idlebench.peers.LazyTimers;
import dev.idlebench.spi.Settings;
import dev.idlebench.spi.support.Deadlines;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A server on a peer's timers. A close leaves the timer for the id's next connection. */
final class PeerServer extends TimedServer implements LazyTimers.Connections {
    private final long start;
    private final LazyTimers timers;
    private final long typicalTimeout;
    // For each id, the deadline that its last connection left, and so the latest at which its timer fires. It is absent
    // while every timeout is the typical one, since any timer will then do.
    private long @Nullable [] deadlinesLeft;

    PeerServer(Settings settings, LazyTimers.Factory library) {
        super(settings.expectedConnections());
        start = settings.start();
        typicalTimeout = settings.typicalTimeout();
        timers = library.create(settings, this);
    }

    @Override
    void grow(int capacity) {
        super.grow(capacity);
        timers.grow(capacity);
        if (deadlinesLeft != null) {
            deadlinesLeft = Arrays.copyOf(deadlinesLeft, capacity);
        }
    }

    @Override
    TimedConnection open(int id, long now, long timeout) {
        TimedConnection connection = TimedConnection.open(id);
        start(connection, now, timeout);
        return connection;
    }

    @Override
    void restart(TimedConnection connection, long now, long timeout) {
        leave(connection);
        start(connection, now, timeout);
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
        TimedConnection connection = connections[id];
        return connection == null ? 0 : deadline(connection);
    }

    @Override
    public void deadlinesOf(int[] ids, int count, long[] deadlines) {
        for (int i = 0; i < count; i++) {
            deadlines[i] = deadlineOf(ids[i]);
        }
    }

    private void start(TimedConnection connection, long now, long timeout) {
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

    @Override
    void leave(TimedConnection connection) {
        if (deadlinesLeft != null) {
            deadlinesLeft[connection.socket] = deadline(connection);
        }
    }

    private long deadline(TimedConnection connection) {
        return Deadlines.after(connection.lastSeen - start, connection.timeout);
    }
}
