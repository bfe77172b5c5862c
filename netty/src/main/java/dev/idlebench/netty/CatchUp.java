package dev.idlebench.netty;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.netty.channel.EventLoop;
import io.netty.util.concurrent.EventExecutor;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;

/** Lets an I/O loop read all the input that is waiting when it begins, and then calls back on the handlers' executor. */
@SuppressWarnings("FutureReturnValueIgnored") // The task is never cancelled, and is over within some passes.
final class CatchUp implements Runnable {
    // A task scheduled without delay runs after the loop's next select; an executed one would run before it. A select
    // returns a limited number of keys, but takes the ready ones in turn, so the first that is not full is the last one
    // needed. Netty does not tell which that is. We see only the reads of the handlers that run on the loop itself, and
    // the rest of a select may have been empty, or taken by channels that we cannot see:
    //  - Timed channels whose handlers run elsewhere. We know how many there are, and allow for all of them.
    //  - Channels without a timer, which Netty 4.2 does not count for us. They get a spare allowance of keys, which is
    //    also limited in time, since a pass that is slow from tasks looks just the same.
    // A pass looks like the last if it was too quick to have been full, or if our reads did not fill it and the
    // allowance is spent. It takes two in a row, since a loop that is woken at the wrong moment skips its select.

    static final int KEYS_PER_SELECT = "Linux".equals(System.getProperty("os.name")) ? 1024 : 256;
    static final int SPARE_PASSES = 8;
    private static final int SPARE_KEYS = SPARE_PASSES * KEYS_PER_SELECT;
    private static final long SPARE_NANOS = MILLISECONDS.toNanos(500);
    private static final long LEAST_NANOS_PER_KEY = 200;
    private static final int MOST_UNSEEN_WHEN_FULL = KEYS_PER_SELECT / 8;
    private static final long NOT_COUNTING = -1;

    private static final Map<EventLoop, AtomicInteger> TIMED_BY_LOOP = Collections.synchronizedMap(new WeakHashMap<>());

    private final EventLoop io;
    private final EventExecutor executor;
    private final LongSupplier clock;
    private final Runnable done;
    private final AtomicInteger timedOnLoop; // On whichever executors their handlers run.

    private long countingSince = NOT_COUNTING;
    private int seen;
    private int passesLeft;
    private int unseenKeysLeft;
    private long unseenNanosLeft;
    private long passBegan;
    private boolean lookedLikeLast;

    CatchUp(EventLoop io, EventExecutor executor, LongSupplier clock, Runnable done) {
        this.io = io;
        this.executor = executor;
        this.clock = clock;
        this.done = done;
        this.timedOnLoop = TIMED_BY_LOOP.computeIfAbsent(io, loop -> new AtomicInteger());
    }

    /** Called as the executor gains and loses channels. */
    void countChannels(int change) {
        timedOnLoop.addAndGet(change);
    }

    /** Counts a channel's first read since the catch-up began. A second shows nothing about those still waiting. */
    void countRead(long previousRead) {
        if (previousRead < countingSince) {
            seen++;
        }
    }

    /** Called on the executor, with the number of channels that it times. */
    void begin(int ownChannels) {
        if (io.inEventLoop()) {
            countingSince = clock.getAsLong();
            start(ownChannels);
        } else {
            Handoff.to(io, () -> start(0));
        }
    }

    private void start(int visibleChannels) {
        int timed = timedOnLoop.get();
        passesLeft = timed / KEYS_PER_SELECT + 1 + SPARE_PASSES;
        unseenKeysLeft = timed - visibleChannels + SPARE_KEYS;
        unseenNanosLeft = SPARE_NANOS;
        lookedLikeLast = false;
        awaitPass();
    }

    private void awaitPass() {
        seen = 0;
        passBegan = clock.getAsLong();
        io.schedule(this, 0, NANOSECONDS);
    }

    @Override
    public void run() {
        boolean looksLikeLast = weighPass(clock.getAsLong() - passBegan, Math.max(0, KEYS_PER_SELECT - seen));
        if (--passesLeft == 0 || (looksLikeLast && lookedLikeLast)) {
            countingSince = NOT_COUNTING;
            finish();
        } else {
            lookedLikeLast = looksLikeLast;
            awaitPass();
        }
    }

    /** Charges the unseen part of a pass to the allowance, and returns whether the pass looks like the last. */
    private boolean weighPass(long nanos, int unseenKeys) {
        unseenKeysLeft -= unseenKeys;
        if (unseenKeysLeft < SPARE_KEYS) {
            unseenNanosLeft -= nanos / KEYS_PER_SELECT * unseenKeys;
        }
        boolean quick = nanos < KEYS_PER_SELECT * LEAST_NANOS_PER_KEY;
        boolean spent = unseenKeysLeft <= 0 || unseenNanosLeft <= 0;
        return quick || (spent && unseenKeys > MOST_UNSEEN_WHEN_FULL);
    }

    private void finish() {
        if (executor.inEventLoop()) {
            done.run();
            return;
        }
        try {
            Handoff.to(executor, done); // Behind the reads that the passes have queued there.
        } catch (RejectedExecutionException queueIsFull) {
            io.schedule(this::finish, 1, MILLISECONDS);
        }
    }
}
