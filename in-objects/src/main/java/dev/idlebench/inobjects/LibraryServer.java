package dev.idlebench.inobjects;

import static java.util.Objects.requireNonNull;

import dev.idlebench.idle.IdleConnections;
import dev.idlebench.idle.IdleTimer;
import dev.idlebench.spi.Settings;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** A server on {@link IdleConnections}, through its public methods and with no hint of the size. */
final class LibraryServer extends Server<LibraryServer.Connection> {
    private final IdleConnections idle;
    private final long defaultTimeout;
    // The library evicts many in a call, and a poll returns one. These have left the table, but may still be saved.
    private final Queue<Connection> unreported = new ArrayDeque<>();
    private long time;

    LibraryServer(Settings settings) {
        super(new Connection[settings.expectedConnections()]);
        time = settings.start();
        defaultTimeout = settings.typicalTimeout();
        idle = new IdleConnections(Duration.ofNanos(defaultTimeout), Duration.ofNanos(settings.tick()), () -> time);
    }

    @Override
    Connection open(int id, long now, long timeout) {
        takeBack(id);
        Connection connection = new Padded(id, timeout);
        if (timeout == defaultTimeout) {
            idle.add(connection);
        } else {
            idle.add(connection, Duration.ofNanos(timeout));
        }
        return connection;
    }

    @Override
    void restart(Connection connection, long now, long timeout) {
        ((Padded) connection).timeout = timeout;
        connection.setTimeout(Duration.ofNanos(timeout));
    }

    @Override
    public boolean touch(int id, long now) {
        Connection connection = exists(id) ? connections[id] : null;
        if (connection == null) {
            return save(id, now);
        }
        socketsRead += connection.socket;
        connection.touch();
        return true;
    }

    @Override
    public boolean cancel(int id) {
        Connection connection = exists(id) ? connections[id] : null;
        if (connection == null) {
            return takeBack(id) != null;
        }
        socketsRead += connection.socket;
        drop(id);
        return connection.cancel();
    }

    @Override
    public int poll(long now) {
        if (unreported.isEmpty()) {
            time = now;
            if (idle.evictIdle() == 0) {
                return idle.nanosUntilPoll() == 0 ? AGAIN : NONE;
            }
        }
        return requireNonNull(unreported.poll()).socket;
    }

    @Override
    public long nanosUntilPoll(long now) {
        time = now;
        if (size() == 0) {
            return Long.MAX_VALUE;
        }
        return unreported.isEmpty() ? idle.nanosUntilPoll() : 0;
    }

    @Override
    public int size() {
        return super.size() + unreported.size();
    }

    private boolean save(int id, long now) {
        Connection evicted = takeBack(id);
        if (evicted != null) {
            track(id, now, ((Padded) evicted).timeout);
        }
        return evicted != null;
    }

    private @Nullable Connection takeBack(int id) {
        if (unreported.isEmpty()) {
            return null;
        }
        for (Connection connection : unreported) {
            if (connection.socket == id) {
                unreported.remove(connection);
                return connection;
            }
        }
        return null;
    }

    abstract static class Connection extends IdleTimer {
        final int socket;

        Connection(int socket) {
            this.socket = socket;
        }
    }

    @SuppressWarnings("UnusedVariable")
    private final class Padded extends Connection {
        long timeout;
        long p0, p1, p2, p3, p4, p5, p6, p7, p8, p9, p10, p11, p12, p13, p14;
        long p15, p16, p17, p18, p19, p20, p21, p22, p23;

        Padded(int socket, long timeout) {
            super(socket);
            this.timeout = timeout;
        }

        @Override
        protected void onIdle() {
            drop(socket);
            unreported.add(this);
        }
    }
}
