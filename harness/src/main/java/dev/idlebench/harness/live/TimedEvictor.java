package dev.idlebench.harness.live;

import dev.idlebench.harness.meter.ForwardingEvictor;
import dev.idlebench.spi.Evictor;
import java.util.concurrent.atomic.LongAdder;

/** Adds up the time inside an evictor. Each call is charged a read of the clock too, so the sum is an upper bound. */
final class TimedEvictor extends ForwardingEvictor {
    private final LongAdder nanos;

    TimedEvictor(Evictor evictor, LongAdder nanos) {
        super(evictor);
        this.nanos = nanos;
    }

    @Override
    public void track(int id, long now, long timeout) {
        long since = System.nanoTime();
        super.track(id, now, timeout);
        charge(since);
    }

    @Override
    public boolean touch(int id, long now) {
        long since = System.nanoTime();
        boolean tracked = super.touch(id, now);
        charge(since);
        return tracked;
    }

    @Override
    public boolean cancel(int id) {
        long since = System.nanoTime();
        boolean tracked = super.cancel(id);
        charge(since);
        return tracked;
    }

    @Override
    public int poll(long now) {
        long since = System.nanoTime();
        int id = super.poll(now);
        charge(since);
        return id;
    }

    @Override
    public long nanosUntilPoll(long now) {
        long since = System.nanoTime();
        long sleep = super.nanosUntilPoll(now);
        charge(since);
        return sleep;
    }

    private void charge(long since) {
        nanos.add(System.nanoTime() - since);
    }
}
