package dev.idlebench.netty;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.netty.channel.EventLoop;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.LongSupplier;

/** Lets an I/O loop read all the input that is waiting when it begins, and then calls back on that loop. */
@SuppressWarnings("FutureReturnValueIgnored") // The task is never cancelled, and is over within some passes.
final class CatchUp implements Runnable {
    // A task scheduled without delay runs after the loop's next select; an executed one would run before it. A select
    // returns a limited number of keys, but takes the ready ones in turn, so enough passes reach them all. A pass too
    // quick to have served that many shows sooner that none is left. One more follows it, since a select that a signal
    // has interrupted is quick too.

    private static final int KEYS_PER_SELECT = "Linux".equals(System.getProperty("os.name")) ? 1024 : 256;
    /** For the loop's channels that have no timer, which Netty 4.2 does not count for us. */
    static final int SPARE_PASSES = 8;

    private static final long LEAST_NANOS_PER_KEY = 200;

    private final EventLoop io;
    private final LongSupplier clock;
    private final Runnable done;
    private int passesLeft;
    private long passBegan;

    CatchUp(EventLoop io, LongSupplier clock, Runnable done) {
        this.io = io;
        this.clock = clock;
        this.done = done;
    }

    /** For any thread. */
    void begin(int timedChannels) {
        if (io.inEventLoop()) {
            passesLeft = timedChannels / KEYS_PER_SELECT + 1 + SPARE_PASSES;
            awaitPass();
        } else {
            Handoff.to(io, () -> begin(timedChannels));
        }
    }

    @Override
    public void run() {
        boolean quick = clock.getAsLong() - passBegan < KEYS_PER_SELECT * LEAST_NANOS_PER_KEY;
        passesLeft = quick ? Math.min(passesLeft - 1, 1) : passesLeft - 1;
        if (passesLeft > 0) {
            awaitPass();
            return;
        }
        try {
            done.run();
        } catch (RejectedExecutionException queueIsFull) {
            io.schedule(this, 1, MILLISECONDS);
        }
    }

    private void awaitPass() {
        passBegan = clock.getAsLong();
        io.schedule(this, 0, NANOSECONDS);
    }
}
