package dev.idlebench.harness.serve.echo;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Settings;
import java.io.IOException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicBoolean;

/** The same loop, woken each tick by a repeating timer. Like a SIGALRM handler, the timer only raises a flag. */
public final class PeriodicServer extends SelectorServer {
    private final AtomicBoolean alarm = new AtomicBoolean();
    private final Settings settings;

    public PeriodicServer(Evictor evictor, Settings settings, Observer observer) throws IOException {
        super(evictor, settings.typicalTimeout(), observer);
        this.settings = settings;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Ringing cannot fail.
    public void serve() throws IOException {
        ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
        try {
            // In step with a wheel's own ticks, or each of its buckets would wait for the next alarm.
            Runnable ring = this::ring;
            long untilTick = Math.floorMod(settings.start() - System.nanoTime(), settings.tick());
            timer.scheduleAtFixedRate(ring, untilTick, settings.tick(), NANOSECONDS);
            super.serve();
        } finally {
            timer.shutdownNow();
        }
    }

    @Override
    long evictSome() {
        if (alarm.getAndSet(false) && super.evictSome() == 0) {
            alarm.set(true); // More is due than one batch.
            return 0;
        }
        return Long.MAX_VALUE;
    }

    private void ring() {
        alarm.set(true);
        wake();
    }
}
