package dev.idlebench.harness.meter;

import dev.idlebench.spi.Evictor;

/** The base of meters, which watch a strategy from outside. */
public abstract class ForwardingEvictor implements Evictor {
    private final Evictor watched;

    protected ForwardingEvictor(Evictor watched) {
        this.watched = watched;
    }

    @Override
    public void track(int id, long now, long timeout) {
        watched.track(id, now, timeout);
    }

    @Override
    public boolean touch(int id, long now) {
        return watched.touch(id, now);
    }

    @Override
    public boolean cancel(int id) {
        return watched.cancel(id);
    }

    @Override
    public int poll(long now) {
        return watched.poll(now);
    }

    @Override
    public long nanosUntilPoll(long now) {
        return watched.nanosUntilPoll(now);
    }

    @Override
    public int size() {
        return watched.size();
    }

    @Override
    public void clear() {
        watched.clear();
    }
}
