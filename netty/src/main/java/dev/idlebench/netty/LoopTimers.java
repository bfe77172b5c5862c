package dev.idlebench.netty;

import static dev.idlebench.netty.LoopClock.NEVER;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.EventLoop;
import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.Future;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The one scheduled task that serves the channels of an event loop. Used on the executor that runs their handlers. */
final class LoopTimers implements Runnable {
    static final int CHECKS_PER_PASS = 512;

    // The task wakes at each deadline until it has spent a burst of wake-ups. It earns one back for each rest that
    // goes by, so on a busy loop it wakes once a rest and serves all that came due meanwhile.
    static final int BURST = 64;
    private static final long LONGEST_REST = MILLISECONDS.toNanos(10);
    private static final int RESTS_PER_TIMEOUT = 100;

    /** Where handlers run and where their channels read, which differ only with an executor group. */
    private record Place(EventExecutor executor, EventLoop io) {}

    private enum Stop {
        NOTHING_DUE,
        INPUT_UNREAD,
        PASS_FULL
    }

    // The timers keep their key alive, and the channels and the scheduled task keep the timers alive.
    private static final Map<Place, WeakReference<LoopTimers>> BY_PLACE = new WeakHashMap<>();

    private final Place place;
    private final LongSupplier clock;
    private final @Nullable CatchUp catchUp;
    private final Agenda agenda = new Agenda(this);
    private long heardUntil = -1; // The input that arrived before this has been read.
    private long catchUpBegan;
    private boolean working; // In a run or a catch-up, whose end schedules the next.
    private long rest = LONGEST_REST;
    private long restEnd = Long.MIN_VALUE; // Each rest that this lies in the past is a wake-up in hand.
    private @Nullable Future<?> wakeUp;
    private long wakeUpTime;

    private LoopTimers(Place place, LoopClock clock) {
        this.place = place;
        this.clock = clock.nanos();
        this.catchUp = clock.live() ? new CatchUp(place.io(), this.clock, this::caughtUp) : null;
    }

    static LoopTimers of(ChannelHandlerContext ctx) {
        return of(ctx.executor(), ctx.channel().eventLoop(), LoopClock::of);
    }

    /** The clock counts only if the place has no timers yet. */
    static synchronized LoopTimers of(EventExecutor executor, EventLoop io, Function<EventExecutor, LoopClock> clock) {
        Place place = new Place(executor, io);
        WeakReference<LoopTimers> known = BY_PLACE.get(place);
        LoopTimers timers = known == null ? null : known.get();
        if (timers == null) {
            timers = new LoopTimers(place, clock.apply(executor));
            BY_PLACE.put(place, new WeakReference<>(timers));
        }
        return timers;
    }

    boolean serves(ChannelHandlerContext ctx) {
        return ctx.executor() == place.executor() && ctx.channel().eventLoop() == place.io();
    }

    /** For any thread. */
    long now() {
        return clock.getAsLong();
    }

    /** Returns the channel's slot, which is its own until it is released. */
    int add(ChannelTimers channel) {
        long itsRest = channel.shortestTimeout() / RESTS_PER_TIMEOUT;
        if (itsRest < rest) {
            rest = itsRest;
            restEnd = Long.MIN_VALUE;
        }
        int slot = agenda.add(channel);
        if (!working) {
            wakeBy(Math.max(agenda.nextTime(), restEnd));
        }
        return slot;
    }

    /** A channel that has moved calls this from its new loop. */
    void release(int slot) {
        if (!place.executor().inEventLoop()) {
            Handoff.to(place.executor(), () -> release(slot));
            return;
        }
        agenda.remove(slot);
        if (agenda.size() == 0) {
            rest = LONGEST_REST;
            cancelWakeUp();
        }
    }

    @Override
    public void run() {
        wakeUp = null;
        work(catchUp);
    }

    private void caughtUp() {
        if (place.executor().inEventLoop()) {
            heardUntil = catchUpBegan;
            work(null); // The next catch-up takes a wake-up, or a busy loop would do nothing else.
        } else {
            Handoff.to(place.executor(), this::caughtUp); // Behind the reads that the catch-up has queued there.
        }
    }

    private void work(@Nullable CatchUp allowed) {
        working = true;
        long now = now();
        Stop stop = Stop.NOTHING_DUE;
        boolean catchingUp = false;
        try {
            stop = checkSome(now);
            if (stop == Stop.INPUT_UNREAD && allowed != null) {
                catchUpBegan = now;
                allowed.begin(agenda.size());
                catchingUp = true;
            }
        } finally {
            working = catchingUp;
            if (stop == Stop.PASS_FULL) {
                wakeBy(now);
            } else if (!catchingUp) {
                restEnd = Math.min(now, Math.max(restEnd, now - BURST * rest)) + rest;
                wakeBy(Math.max(agenda.nextTime(), restEnd));
            }
        }
    }

    private Stop checkSome(long now) {
        for (int checks = 0; agenda.nextTime() <= now; checks++) {
            int slot = agenda.first();
            if (checks == CHECKS_PER_PASS || (slot == Agenda.NONE && !agenda.sweep(now))) {
                return Stop.PASS_FULL;
            }
            if (slot != Agenda.NONE && !check(slot, catchUp == null ? now : heardUntil)) {
                return Stop.INPUT_UNREAD;
            }
        }
        return Stop.NOTHING_DUE;
    }

    /** Returns false if the channel looks idle, but only since {@code asOf}. */
    private boolean check(int slot, long asOf) {
        ChannelTimers channel = requireNonNull(agenda.channel(slot));
        // Under a test's clock the checks are left stale, so that a jump yields events in the order that Netty's does.
        long next = catchUp == null ? agenda.time(slot) : channel.refresh(this);
        if (next == agenda.time(slot)) {
            if (next > asOf) {
                return false;
            }
            next = channel.expire(this, asOf);
        }
        if (agenda.channel(slot) == channel) {
            agenda.move(slot, next);
        }
        return true;
    }

    private void wakeBy(long time) {
        if (agenda.size() > 0 && time != NEVER && (wakeUp == null || time < wakeUpTime)) {
            cancelWakeUp();
            wakeUp = place.executor().schedule(this, Math.max(0, time - now()), NANOSECONDS);
            wakeUpTime = time;
        }
    }

    private void cancelWakeUp() {
        if (wakeUp != null) {
            wakeUp.cancel(false);
            wakeUp = null;
        }
    }
}
