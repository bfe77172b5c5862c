package dev.idlebench.peers;

import dev.idlebench.spi.Settings;
import dev.idlebench.spi.support.LazyEvictor;

/** A library's timers, with the deadlines in a table by id. */
final class PeerEvictor extends LazyEvictor implements LazyTimers.Connections {
    private final LazyTimers timers;

    PeerEvictor(Settings settings, LazyTimers.Factory library) {
        super(settings);
        timers = library.create(settings, this);
    }

    @Override
    protected void grow(int capacity) {
        timers.grow(capacity);
    }

    @Override
    protected void file(int id, long elapsed, long deadline, boolean earlier) {
        timers.armBy(id, elapsed, deadline, earlier);
    }

    @Override
    protected long nextVisit() {
        return timers.nextPoll();
    }

    @Override
    public int poll(long now) {
        return timers.poll(deadlines.elapsed(now));
    }

    @Override
    public boolean evict(int id) {
        return cancel(id);
    }

    @Override
    public long deadlineOf(int id) {
        return deadlines.of(id);
    }

    @Override
    public void deadlinesOf(int[] ids, int count, long[] found) {
        deadlines.ofEach(ids, count, found);
    }
}
