package dev.idlebench.wheelhashed;

import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Settings;
import dev.idlebench.spi.Sketch;
import dev.idlebench.wheelhashed.ClassicLevels.Timer;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Evicts at most one tick late and never early. A touch unlinks a timer and links it again, in O(1). */
final class ClassicHashedWheel implements Evictor {
    // Varghese and Lauck, "Hashed and Hierarchical Timing Wheels" (1987). This class turns connections and
    // nanoseconds into timers and ticks; ClassicLevels is the wheel itself.

    /** Later deadlines are cut to this: the clock never gets here, and rounding up to a tick cannot overflow. */
    private static final long HORIZON = 3L << 61;

    private final long start;
    private final long tick;
    final ClassicLevels levels = new ClassicLevels();

    /** Stands for the pointer from each connection to its timer. */
    private @Nullable Timer[] timers;

    private int size;

    ClassicHashedWheel(Settings settings) {
        start = settings.start();
        tick = settings.tick();
        timers = new Timer[settings.expectedConnections()];
    }

    @Override
    public void track(int id, long now, long timeout) {
        Evictor.checkTrack(id, timeout);
        cancel(id);
        if (size == 0) {
            levels.advance(tickAt(now)); // nobody polls an empty wheel, so its hands have stood still
        }
        if (id >= timers.length) {
            timers = Arrays.copyOf(timers, Math.min(2 * id + 1, ID_LIMIT));
        }
        Timer timer = new Timer(id, timeout);
        timers[id] = timer;
        size++;
        schedule(timer, now);
    }

    @Override
    public boolean touch(int id, long now) {
        Timer timer = find(id);
        if (timer == null) {
            return false;
        }
        levels.unlink(timer);
        schedule(timer, now);
        return true;
    }

    @Override
    public boolean cancel(int id) {
        Timer timer = find(id);
        if (timer == null) {
            return false;
        }
        levels.unlink(timer);
        timers[id] = null;
        size--;
        return true;
    }

    @Override
    public int poll(long now) {
        Timer due = levels.advance(tickAt(now));
        if (due == null) {
            return NONE;
        }
        cancel(due.id);
        return due.id;
    }

    @Override
    public long nanosUntilPoll(long now) {
        return size == 0 ? Long.MAX_VALUE : Math.max(0, levels.nextBusyTick() * tick - (now - start));
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public void clear() {
        for (int id = 0; size > 0; id++) {
            cancel(id);
        }
    }

    @Nullable
    Timer find(int id) {
        return id >= 0 && id < timers.length ? timers[id] : null;
    }

    private void schedule(Timer timer, long now) {
        long elapsed = now - start;
        long deadline = elapsed + Math.min(timer.timeout, HORIZON - elapsed);
        timer.dueTick = (deadline + tick - 1) / tick;
        levels.link(timer);
    }

    private long tickAt(long now) {
        return (now - start) / tick;
    }

    @Override
    public Optional<Sketch> sketch() {
        return Optional.of(levels.sketch(tick));
    }
}
