package dev.idlebench.peers;

import static java.util.Objects.requireNonNull;

import dev.idlebench.peers.adapters.NettyScheduler;
import dev.idlebench.spi.Settings;
import io.netty.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Lazy timers on Netty's scheduler: as in {@code IdleStateHandler}, a task schedules itself for the time left. */
public final class LazyNetty extends LazyTimers {
    private final NettyScheduler scheduler = new NettyScheduler();
    private final TaskTable<IdleTask> tasks;
    private long firingAt;

    public LazyNetty(Settings settings, Connections connections) {
        super(settings, connections);
        tasks = new TaskTable<>(settings.expectedConnections(), IdleTask::new);
    }

    @Override
    void growTimers(int capacity) {
        tasks.grow(capacity);
    }

    @Override
    void arm(int id, long elapsed, long deadline) {
        IdleTask task = tasks.of(id);
        task.future = scheduler.scheduleAt(task, elapsed, deadline);
    }

    @Override
    void disarm(int id) {
        requireNonNull(tasks.of(id).future).cancel(false);
    }

    @Override
    boolean fire(long elapsed) {
        firingAt = elapsed;
        return scheduler.runNext(elapsed);
    }

    @Override
    long nextFiring() {
        return scheduler.nextDeadline();
    }

    private final class IdleTask implements Runnable {
        private final int id;
        private @Nullable Future<?> future;

        IdleTask(int id) {
            this.id = id;
        }

        @Override
        public void run() {
            long deadline = connections.deadlineOf(id);
            if (deadline > firingAt) {
                future = scheduler.scheduleAt(this, firingAt, deadline);
            } else {
                future = null;
                suspect(id);
            }
        }
    }
}
