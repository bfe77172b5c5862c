package dev.idlebench.idle;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/** A clock that moves when it is told to. */
final class FakeClock implements LongSupplier {
    private final AtomicLong reading = new AtomicLong();
    /** Runs after each reading is taken and before it is returned, as another thread might. It may throw. */
    Runnable duringReading = () -> {};

    void move(long nanos) {
        reading.addAndGet(nanos);
    }

    @Override
    public long getAsLong() {
        long taken = reading.get();
        duringReading.run();
        return taken;
    }
}
