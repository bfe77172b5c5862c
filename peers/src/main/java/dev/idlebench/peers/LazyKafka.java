package dev.idlebench.peers;

import dev.idlebench.spi.Settings;
import org.apache.kafka.server.util.timer.TimerTask;
import org.apache.kafka.server.util.timer.VirtualTimer;

/** Lazy timers on Kafka's hierarchical wheel. An id keeps its task; Kafka needs a new entry for each deadline. */
public final class LazyKafka extends LazyTimers {
    private final VirtualTimer timer;
    private final TaskTable<IdleTask> tasks;
    private long firingAt;

    public LazyKafka(Settings settings, Connections connections) {
        super(settings, connections);
        timer = new VirtualTimer(settings);
        tasks = new TaskTable<>(settings.expectedConnections(), IdleTask::new);
    }

    @Override
    void growTimers(int capacity) {
        tasks.grow(capacity);
    }

    @Override
    void arm(int id, long elapsed, long deadline) {
        timer.add(tasks.of(id), deadline);
    }

    @Override
    void disarm(int id) {
        tasks.of(id).cancel();
    }

    @Override
    boolean fire(long elapsed) {
        firingAt = elapsed;
        return timer.runBucket(elapsed);
    }

    @Override
    long nextFiring() {
        return timer.nextBucket();
    }

    private final class IdleTask extends TimerTask {
        private final int id;

        IdleTask(int id) {
            super(0); // Only SystemTimer reads the delay.
            this.id = id;
        }

        @Override
        public void run() {
            long deadline = connections.deadlineOf(id);
            if (deadline > firingAt) {
                timer.add(this, deadline);
            } else {
                suspect(id);
            }
        }
    }
}
