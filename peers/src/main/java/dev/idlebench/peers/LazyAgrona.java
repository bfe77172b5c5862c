package dev.idlebench.peers;

import dev.idlebench.peers.adapters.AgronaTimers;
import dev.idlebench.spi.Settings;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Lazy timers on Agrona's wheel. A batch's deadlines are all read first, so that the cache misses overlap. */
public final class LazyAgrona extends LazyTimers {
    private final AgronaTimers timers;
    private final long[] batchDeadlines = new long[AgronaTimers.BATCH];
    // Absent until a timer must be stopped, which takes a shortened timeout. That saves a cache miss on each firing.
    private long @Nullable [] timerIds;
    private int capacity;

    public LazyAgrona(Settings settings, Connections connections) {
        super(settings, connections);
        timers = new AgronaTimers(settings, this::remember);
        capacity = settings.expectedConnections();
    }

    @Override
    void growTimers(int capacity) {
        this.capacity = capacity;
        if (timerIds != null) {
            timerIds = Arrays.copyOf(timerIds, capacity);
        }
    }

    @Override
    void arm(int id, long elapsed, long deadline) {
        timers.schedule(id, deadline);
    }

    @Override
    void disarm(int id) {
        if (timerIds == null) {
            timerIds = new long[capacity];
            timers.announceAll();
        }
        timers.cancel(timerIds[id]);
    }

    @Override
    boolean fire(long elapsed) {
        int count = timers.expire(elapsed);
        int[] ids = timers.expired();
        connections.deadlinesOf(ids, count, batchDeadlines);
        timers.prefetch(batchDeadlines, count);
        for (int i = 0; i < count; i++) {
            if (batchDeadlines[i] > elapsed) {
                timers.schedule(ids[i], batchDeadlines[i]);
            } else {
                suspect(ids[i]);
            }
        }
        return count > 0;
    }

    @Override
    long nextFiring() {
        return timers.nextExpiry();
    }

    private void remember(int id, long timerId) {
        if (timerIds != null) {
            timerIds[id] = timerId;
        }
    }
}
