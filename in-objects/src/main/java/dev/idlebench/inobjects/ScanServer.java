package dev.idlebench.inobjects;

import dev.idlebench.peers.jdk.ScanCursor;
import dev.idlebench.spi.Settings;
import org.jspecify.annotations.Nullable;

/** A server with no timer structure, as Tomcat's poller has none. Once a tick every object is read. */
final class ScanServer extends TimedServer {
    private final long start;
    private final ScanCursor cursor;

    ScanServer(Settings settings) {
        super(settings.expectedConnections());
        start = settings.start();
        cursor = new ScanCursor(settings.tick(), this::firstDue);
        cursor.grow(settings.expectedConnections());
    }

    @Override
    void grow(int capacity) {
        super.grow(capacity);
        cursor.grow(capacity);
    }

    @Override
    TimedConnection open(int id, long now, long timeout) {
        TimedConnection connection = TimedConnection.open(id);
        restart(connection, now, timeout);
        return connection;
    }

    @Override
    void restart(TimedConnection connection, long now, long timeout) {
        connection.lastSeen = now;
        connection.timeout = timeout;
    }

    @Override
    void leave(TimedConnection connection) {}

    @Override
    public int poll(long now) {
        int due = cursor.nextDue(now - start);
        cancel(due);
        return due;
    }

    @Override
    public long nanosUntilPoll(long now) {
        return size() == 0 ? Long.MAX_VALUE : cursor.nanosUntilScan(now - start);
    }

    private int firstDue(int from, int to, long elapsed) {
        long now = start + elapsed;
        @Nullable TimedConnection[] scanned = connections;
        for (int id = from; id < to; id++) {
            TimedConnection connection = scanned[id];
            if (connection != null && now - connection.lastSeen >= connection.timeout) {
                return id;
            }
        }
        return NONE;
    }
}
