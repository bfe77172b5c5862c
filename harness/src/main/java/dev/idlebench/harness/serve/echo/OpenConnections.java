package dev.idlebench.harness.serve.echo;

import static java.util.Objects.requireNonNull;

import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.support.IdPool;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The open connections of a {@link SelectorServer}, under the ids by which its evictor knows them. */
final class OpenConnections {
    private final Evictor evictor;
    private final long timeout;
    private final IdPool ids = new IdPool();
    private final List<@Nullable Connection> connections = new ArrayList<>();
    // A connection that speaks during a drain moves the time on, and the evictor must never see it go back.
    private long latest;

    OpenConnections(Evictor evictor, long timeout) {
        this.evictor = evictor;
        this.timeout = timeout;
    }

    /** Starts to watch a connection, and returns the id that it keeps until it is removed. */
    int add(Connection connection, long now) {
        int id = ids.take();
        if (id == connections.size()) {
            connections.add(connection);
        } else {
            connections.set(id, connection);
        }
        latest = now;
        evictor.track(id, now, timeout);
        return id;
    }

    /** Restarts the timeout, also of a connection that has just been reported idle. */
    void keepAlive(int id, long now) {
        latest = now;
        if (!evictor.touch(id, now)) {
            evictor.track(id, now, timeout);
        }
    }

    void remove(int id) {
        evictor.cancel(id);
        connections.set(id, null);
        ids.release(id);
    }

    /**
     * Polls at most {@code limit} times, and returns how many nanoseconds the caller may sleep. {@code onIdle} must
     * remove its connection or keep it alive.
     */
    long reportIdle(int limit, Consumer<Connection> onIdle) {
        latest = System.nanoTime();
        int id;
        for (int polls = 0; polls < limit && (id = evictor.poll(latest)) != Evictor.NONE; polls++) {
            if (id != Evictor.AGAIN) {
                onIdle.accept(requireNonNull(connections.get(id)));
            }
        }
        return evictor.nanosUntilPoll(latest);
    }
}
