package dev.idlebench.idle;

import static dev.idlebench.idle.Model.MS;
import static java.time.Duration.ofNanos;

import java.util.stream.Stream;

/** Bare timers on a fake clock, with a timeout of 60 s and a tick of 100 ms. Driving them allocates nothing. */
final class Crowd {
    static final long TICK = 100 * MS;
    static final int TIMEOUT_IN_TICKS = 600;

    final FakeClock clock = new FakeClock();
    final IdleConnections idle = new IdleConnections(ofNanos(TIMEOUT_IN_TICKS * TICK), ofNanos(TICK), clock);
    final IdleTimer[] timers;

    static final class Bare extends IdleTimer {
        @Override
        protected void onIdle() {}
    }

    /** Makes the timers, and adds none. */
    Crowd(int size) {
        timers = Stream.generate(Bare::new).limit(size).toArray(IdleTimer[]::new);
    }

    Crowd addAll() {
        for (IdleTimer timer : timers) {
            idle.add(timer);
        }
        return this;
    }

    /** Lets one tick pass, and returns the evictions. */
    int tick() {
        clock.move(TICK);
        int evicted = 0;
        do {
            evicted += idle.evictIdle();
        } while (idle.nanosUntilPoll() == 0);
        return evicted;
    }

    /** Lets ticks pass, in which every {@code nth} timer is touched each 20 s. Returns the evictions. */
    int chat(int ticks, int nth) {
        int evicted = 0;
        for (int tick = 0; tick < ticks; tick++) {
            for (int i = tick % 200 * nth; i < timers.length; i += 200 * nth) {
                timers[i].touch();
            }
            evicted += tick();
        }
        return evicted;
    }
}
