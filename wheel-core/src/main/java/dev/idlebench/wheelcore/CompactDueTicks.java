package dev.idlebench.wheelcore;

import dev.idlebench.spi.Settings;
import dev.idlebench.spi.support.Deadlines;
import dev.idlebench.spi.support.IdSet;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Due ticks in two bytes an id, so that four times as many fit in the cache. It holds only timeouts that are a whole number
 * of ticks, for which rounding the touch up to a tick is the same as rounding the deadline up: no accuracy is lost.
 */
final class CompactDueTicks implements DueTicks {
    // A stamp is the low 15 bits of the tick of the last touch, with the sign bit set once the id is not tracked.
    // Invariant: every tracked id's tick is from oldestTick to currentTick, at most WINDOW apart, so the bits name it.

    /** The most ticks in a timeout. Under half the window, as a caller may also sleep that long between drains. */
    static final int LONGEST_SPAN = 16_000;

    /** The most ids whose stamps stay in the cache. */
    static final int CACHED_IDS = 1 << 18;

    private static final int WINDOW = Short.MAX_VALUE;
    private static final short UNTRACKED = Short.MIN_VALUE;

    private final Settings settings;
    private final short typicalSpan;
    private short[] stamps = {};
    // Absent while every timeout is the typical one, which saves a cache miss on each visit.
    private short @Nullable [] spans;
    // The sign bits again, once the stamps outgrow the cache: a touch waits for what it reads, not for what it stores.
    private @Nullable IdSet tracked;
    private long oldestTick;
    private long currentTick;
    private long currentTime;
    private short currentStamp;
    private int size;

    /** The typical timeout must fit. */
    CompactDueTicks(Settings settings) {
        this.settings = settings;
        typicalSpan = (short) (settings.typicalTimeout() / settings.tick());
        currentTime = settings.start();
        grow(settings.expectedConnections());
    }

    static boolean fits(long timeout, long tick) {
        return timeout % tick == 0 && timeout / tick <= LONGEST_SPAN;
    }

    @Override
    public DueTicks fitFor(long timeout) {
        return timeout == settings.typicalTimeout() || fits(timeout, settings.tick()) ? this : widened();
    }

    @Override
    public int capacity() {
        return stamps.length;
    }

    @Override
    public void grow(int capacity) {
        int oldCapacity = stamps.length;
        stamps = Arrays.copyOf(stamps, capacity);
        Arrays.fill(stamps, oldCapacity, capacity, UNTRACKED);
        if (spans != null) {
            spans = Arrays.copyOf(spans, capacity);
        }
        if (capacity > CACHED_IDS) {
            tracked = new IdSet(capacity);
            IntStream.range(0, oldCapacity).filter(id -> stamps[id] >= 0).forEach(tracked::add);
        }
    }

    @Override
    public boolean restart(int id, long now, long timeout) {
        short stamp = stampAt(now);
        if (spans == null && timeout != settings.typicalTimeout()) {
            spans = new short[stamps.length];
            Arrays.fill(spans, typicalSpan);
        }
        boolean earlier = false;
        if (spans != null) {
            // A cancelled id's stamp may have left the window; then its entry is overdue, and either answer will do.
            short span = (short) (timeout / settings.tick());
            earlier = currentTick + span < tickOf(stamps[id]) + spans[id];
            spans[id] = span;
        }
        if (tracked == null ? stamps[id] < 0 : tracked.add(id)) {
            size++;
        }
        stamps[id] = stamp;
        return earlier;
    }

    @Override
    public boolean extend(int id, long now) {
        short stamp = stampAt(now);
        if (!isTracked(id)) {
            return false;
        }
        stamps[id] = stamp;
        return true;
    }

    @Override
    public boolean remove(int id) {
        if (!isTracked(id)) {
            return false;
        }
        stamps[id] |= UNTRACKED;
        if (tracked != null) {
            tracked.remove(id);
        }
        size--;
        return true;
    }

    @Override
    public long of(int id) {
        return dueTick(stamps[id], spanOf(id));
    }

    @Override
    public void ofEach(int[] ids, int count, long[] dueTicks) {
        for (int i = 0; i < count; i++) {
            dueTicks[i] = stamps[ids[i]];
        }
        for (int i = 0; i < count; i++) {
            dueTicks[i] = dueTick((int) dueTicks[i], spanOf(ids[i]));
        }
    }

    @Override
    public void drained(long nowTick) {
        oldestTick = Math.max(oldestTick, nowTick - LONGEST_SPAN);
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public void clear() {
        for (int id = 0; size > 0; id++) {
            remove(id);
        }
    }

    private boolean isTracked(int id) {
        return tracked == null ? id >= 0 && id < stamps.length && stamps[id] >= 0 : tracked.contains(id);
    }

    private int spanOf(int id) {
        return spans == null ? typicalSpan : spans[id];
    }

    private long tickOf(int stamp) {
        return currentTick - ((currentTick - stamp) & WINDOW);
    }

    /** Without a branch, which would be mispredicted: the shift spreads the sign bit. */
    private long dueTick(int stamp, int span) {
        return (tickOf(stamp) + span) & ~(stamp >> Short.SIZE);
    }

    private short stampAt(long now) {
        if (now - currentTime > 0) {
            advance((now - settings.start() - 1) / settings.tick() + 1);
        }
        return currentStamp;
    }

    private void advance(long tick) {
        if (size == 0) {
            oldestTick = tick;
        } else if (tick - oldestTick > WINDOW) {
            // Nobody has drained for a long time. Whoever is older than any timeout becomes just that old.
            oldestTick = tick - LONGEST_SPAN - 1;
            for (int id = 0; id < stamps.length; id++) {
                stamps[id] = (short) ((stamps[id] & UNTRACKED) | (Math.max(tickOf(stamps[id]), oldestTick) & WINDOW));
            }
        }
        currentTick = tick;
        currentStamp = (short) (tick & WINDOW);
        currentTime = settings.start() + tick * settings.tick();
    }

    private DueTicks widened() {
        Deadlines deadlines = new Deadlines(settings);
        deadlines.grow(stamps.length);
        for (int id = 0; id < stamps.length; id++) {
            long lastSeen = settings.start() + tickOf(stamps[id]) * settings.tick();
            deadlines.restart(id, lastSeen, spanOf(id) * settings.tick());
            if (!isTracked(id)) {
                deadlines.remove(id);
            }
        }
        return new WideDueTicks(deadlines, settings.tick());
    }
}
