package dev.idlebench.peers.adapters;

import dev.idlebench.spi.Settings;
import java.util.concurrent.TimeUnit;
import org.agrona.DeadlineTimerWheel;

/**
 * Agrona's {@link DeadlineTimerWheel}, with what any user must add: a table from its timer ids to their connections.
 * Times count from the start.
 */
public final class AgronaTimers {
    /** The most timers that one {@link #expire} fires. */
    public static final int BATCH = 256;

    private static final int MOST_SLOTS_PER_TIMER = 32;
    private static final int FEWEST_PLANNED = 64;

    /** Keeps the timer id of each connection. */
    public interface TimerIds {
        /** Called when a timer is scheduled, and again if it moves to a wheel of another shape. */
        void set(int id, long timerId);
    }

    private final long tick;
    private final long timeout;
    private final TimerIds timerIds;
    private final DeadlineTimerWheel.TimerHandler collector = this::collect;
    private final int[] batch = new int[BATCH];
    private int batchSize;

    private long planned;
    private AgronaShape shape;
    private DeadlineTimerWheel wheel;
    private int[] owners;
    // No timer is due before this.
    private long quietUntil;

    @SuppressWarnings("UnusedVariable") // Keeps the JIT from dropping the reads.
    private long prefetched;

    /** Makes an empty wheel, shaped for the expected connections. */
    public AgronaTimers(Settings settings, TimerIds timerIds) {
        this.timerIds = timerIds;
        tick = settings.tick();
        timeout = settings.typicalTimeout();
        planned = Math.max(FEWEST_PLANNED, settings.expectedConnections());
        shape = AgronaShape.of(planned, timeout);
        wheel = shape.newWheel();
        owners = new int[shape.slots()];
    }

    /** Starts a timer for {@code id}. */
    public void schedule(int id, long deadline) {
        quietUntil = Math.min(quietUntil, deadline);
        if (place(id, deadline)) {
            reconsiderShape();
        }
    }

    /** Reads the spokes for a batch of deadlines before they are scheduled, so that the cache misses overlap. */
    public void prefetch(long[] deadlines, int count) {
        for (int i = 0; i < count; i++) {
            prefetched += wheel.deadline(shape.firstTimerId(deadlines[i]));
        }
    }

    /** Stops a timer that has not fired. */
    public void cancel(long timerId) {
        wheel.cancelTimer(timerId);
    }

    /** Tells the {@link TimerIds} of every running timer again. */
    public void announceAll() {
        wheel.forEach((deadline, timerId) -> timerIds.set(owners[shape.slotOf(timerId)], timerId));
    }

    /** Fires a batch of due timers, and returns how many: 0 only if none is due. {@link #expired} tells whose. */
    public int expire(long elapsed) {
        if (elapsed < quietUntil) {
            return 0;
        }
        // After a long gap one turn sees every timer. Only whole turns are skipped, so that no spoke is passed over.
        long spareTurns = (elapsed - wheel.currentTickTime()) / shape.turn() - 1;
        if (spareTurns > 0) {
            wheel.currentTickTime(wheel.currentTickTime() - shape.resolution() + spareTurns * shape.turn());
        }
        batchSize = 0;
        while (batchSize < BATCH) {
            boolean lastSpoke = wheel.currentTickTime() > elapsed;
            wheel.poll(elapsed, collector, BATCH - batchSize);
            if (lastSpoke && batchSize < BATCH) {
                quietUntil = earliestInSpoke(elapsed);
                break;
            }
        }
        return batchSize;
    }

    /** Returns the array that starts with the ids of the last batch. */
    public int[] expired() {
        return batch;
    }

    /** Returns the first tick at which a timer may be due. The wheel cannot tell beyond its current spoke. */
    public long nextExpiry() {
        return (quietUntil + tick - 1) / tick * tick;
    }

    AgronaShape shape() {
        return shape;
    }

    @SuppressWarnings("UnusedVariable") // Agrona's signature.
    private boolean collect(TimeUnit unit, long now, long timerId) {
        batch[batchSize++] = owners[shape.slotOf(timerId)];
        return true;
    }

    private long earliestInSpoke(long elapsed) {
        long earliest = wheel.currentTickTime();
        long first = shape.firstTimerId(elapsed);
        for (int index = 0; index < shape.allocation(); index++) {
            earliest = Math.min(earliest, wheel.deadline(first + index));
        }
        return earliest;
    }

    /** Returns whether the wheel had to grow. */
    private boolean place(int id, long deadline) {
        long timerId = wheel.scheduleTimer(deadline);
        boolean grew = (int) timerId == shape.allocation();
        if (grew) {
            doubleOwners();
        }
        owners[shape.slotOf(timerId)] = id;
        timerIds.set(id, timerId);
        return grew;
    }

    private void doubleOwners() {
        int allocation = shape.allocation();
        int[] doubled = new int[2 * owners.length];
        for (int slot = 0; slot < owners.length; slot += allocation) {
            System.arraycopy(owners, slot, doubled, 2 * slot, allocation);
        }
        owners = doubled;
        shape = shape.doubled();
    }

    /** One full spoke doubles them all, so a wrong hint or a burst of equal deadlines calls for another wheel. */
    private void reconsiderShape() {
        if (wheel.timerCount() > 2 * planned) {
            planned = wheel.timerCount();
            moveTo(AgronaShape.of(planned, timeout));
        }
        while (shape.slots() > MOST_SLOTS_PER_TIMER * planned && shape.spokes() > 1) {
            moveTo(shape.withHalfTheSpokes());
        }
    }

    private void moveTo(AgronaShape next) {
        AgronaShape oldShape = shape;
        DeadlineTimerWheel oldWheel = wheel;
        int[] oldOwners = owners;
        shape = next;
        wheel = next.newWheel();
        owners = new int[next.slots()];
        wheel.currentTickTime(oldWheel.currentTickTime() - oldShape.resolution());
        oldWheel.forEach((deadline, timerId) -> place(oldOwners[oldShape.slotOf(timerId)], deadline));
    }
}
