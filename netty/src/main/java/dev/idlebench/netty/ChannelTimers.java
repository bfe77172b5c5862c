package dev.idlebench.netty;

import static dev.idlebench.netty.LoopClock.NEVER;
import static dev.idlebench.netty.LoopClock.after;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.timeout.IdleState;
import io.netty.handler.timeout.IdleStateEvent;
import org.jspecify.annotations.Nullable;

/** The reader, writer and all-idle timers of one channel. Used on the handler's executor, unless a method says more. */
abstract class ChannelTimers extends Activity {
    // Each state has a check: the time at which IdleStateHandler's task for it would run. Activity leaves the checks
    // alone, so a check is never after the state's next event. The loop knows only the earliest of the three.

    static final int READER = 0, WRITER = 1, ALL = 2;
    private static final IdleState[] STATES = {IdleState.READER_IDLE, IdleState.WRITER_IDLE, IdleState.ALL_IDLE};
    private static final int NO_SLOT = -1, ENDED = -2;

    private final boolean observeOutput;
    private volatile long readerNanos;
    private volatile long writerNanos;
    private volatile long allNanos;
    private long readerCheck;
    private long writerCheck;
    private long allCheck;
    // A collector that gets here from the agenda copies the channel's objects in the order in which it finds them.
    // With this field ahead of the context they stay in the order that a read visits them, which saves cache misses.
    private @Nullable Channel channel;
    // It is written before the timeouts are read, and a setter does the reverse, so no change is missed.
    private volatile @Nullable ChannelHandlerContext context;
    private int slot = NO_SLOT;
    // Of equal checks, these states' are taken first and last. Bytes, to keep the handler small.
    private byte takenFirst = READER;
    private byte takenLast = ALL;
    private byte restarted; // A bit for each state whose next event a setter has made a first one.

    /** A timeout of 0 turns its state off. */
    ChannelTimers(boolean observeOutput, long readerNanos, long writerNanos, long allNanos) {
        this.observeOutput = observeOutput;
        this.readerNanos = readerNanos;
        this.writerNanos = writerNanos;
        this.allNanos = allNanos;
    }

    abstract IdleStateEvent newIdleStateEvent(IdleState state, boolean first);

    abstract void channelIdle(ChannelHandlerContext ctx, IdleStateEvent event) throws Exception;

    /** Begins to watch reads and writes, since one that begins before timing does may end after it. */
    final void watch(ChannelHandlerContext ctx) {
        channel = ctx.channel();
        context = ctx;
        timesReads = readerNanos > 0 || allNanos > 0;
        if (writerNanos == 0 && allNanos == 0) {
            writeListener = null;
        } else if (writeListener == null) {
            writeListener = new WriteListener(observeOutput);
        }
    }

    /** Starts timing, unless it has ended. If it runs, it follows the channel to its present loop. */
    final void start(ChannelHandlerContext ctx) {
        if (loopTimers != null) {
            follow(ctx, loopTimers);
        } else if (slot != ENDED) {
            watch(ctx);
            LoopTimers timers = LoopTimers.of(ctx);
            long now = timers.now();
            lastRead = now;
            lastWrite = now;
            for (int state = READER; state <= ALL; state++) {
                setCheck(state, periodEnd(now, timeout(state)));
            }
            join(timers);
        }
    }

    final void end() {
        context = null;
        channel = null;
        leave();
        loopTimers = null;
        slot = ENDED;
    }

    /** Changes a state's timeout and starts its period afresh. For any thread. */
    final void setTimeout(int state, long nanos) {
        ChannelHandlerContext ctx = context;
        if (ctx != null) {
            setCheck(state, NEVER); // Or the old period could be judged by the new timeout before the restart.
        }
        switch (state) {
            case READER -> readerNanos = nanos;
            case WRITER -> writerNanos = nanos;
            default -> allNanos = nanos;
        }
        restart(state);
    }

    /** For any thread. */
    final long timeout(int state) {
        return state == READER ? readerNanos : state == WRITER ? writerNanos : allNanos;
    }

    /** Returns the shortest timeout that is on, or {@code NEVER}. */
    final long shortestTimeout() {
        return Math.min(periodEnd(0, readerNanos), Math.min(periodEnd(0, writerNanos), periodEnd(0, allNanos)));
    }

    final long nextCheck() {
        return Math.min(readerCheck, Math.min(writerCheck, allCheck));
    }

    /** Moves the checks up to the deadlines that activity has set since, and returns the earliest. */
    final long refresh(LoopTimers source) {
        if (loopTimers != source) {
            return NEVER; // The channel has moved, and its release is on the way.
        }
        takenFirst = READER;
        takenLast = ALL;
        refresh(READER);
        refresh(WRITER);
        refresh(ALL);
        return nextCheck();
    }

    /**
     * Takes the checks up to {@code asOf}, and returns the next one. It looks again after each event, whose handler may
     * have saved the other states: a ping is a write.
     */
    final long expire(LoopTimers source, long asOf) {
        for (ChannelHandlerContext ctx = context; ctx != null && loopTimers == source; ctx = context) {
            if (!source.serves(ctx)) { // An earlier handler can hide a move to another loop.
                ChannelHandlerContext moved = ctx;
                Handoff.to(ctx.executor(), () -> start(moved));
                break;
            }
            int state = earliestState();
            long timeout = timeout(state);
            if (check(state) > asOf) {
                return nextCheck();
            }
            take(ctx, state, channel != null && channel.isOpen() ? timeout : 0, asOf, source.now());
        }
        return NEVER;
    }

    private void take(ChannelHandlerContext ctx, int state, long timeout, long asOf, long now) {
        long deadline = periodEnd(reading && state != WRITER ? now : lastActivity(state), timeout);
        // After an event the check lies beyond the deadline, until there is activity.
        boolean first = deadline >= check(state) || (restarted & (1 << state)) != 0;
        putLast(state);
        if (deadline > asOf) {
            setCheck(state, deadline);
            return;
        }
        setCheck(state, after(now, timeout));
        restarted = (byte) (restarted & ~(1 << state));
        OutputProgress output = state == READER || writeListener == null ? null : writeListener.progress;
        try {
            if (output == null || !output.suppresses(ctx.channel(), first)) {
                channelIdle(ctx, newIdleStateEvent(STATES[state], first));
            }
        } catch (Throwable failure) {
            ctx.fireExceptionCaught(failure);
        }
    }

    private void refresh(int state) {
        if (check(state) != NEVER) {
            long deadline = after(lastActivity(state), timeout(state));
            setCheck(state, Math.max(check(state), deadline));
        }
    }

    private void restart(int state) {
        ChannelHandlerContext ctx = context;
        if (ctx != null && !ctx.executor().inEventLoop()) {
            Handoff.to(ctx.executor(), () -> restart(state));
        } else if (ctx != null) {
            watch(ctx);
            if (loopTimers != null) {
                LoopTimers timers = follow(ctx, loopTimers);
                restarted = (byte) (restarted | (1 << state));
                setCheck(state, periodEnd(timers.now(), timeout(state)));
                leave();
                join(timers);
            }
        }
    }

    /** Returns the timers of the channel's present loop, having taken the idle time there if it has moved. */
    private LoopTimers follow(ChannelHandlerContext ctx, LoopTimers from) {
        if (from.serves(ctx)) {
            return from;
        }
        leave();
        LoopTimers to = LoopTimers.of(ctx);
        long shift = -from.now() + to.now();
        lastRead = shifted(lastRead, shift);
        lastWrite = shifted(lastWrite, shift);
        for (int state = READER; state <= ALL; state++) {
            setCheck(state, shifted(check(state), shift));
        }
        join(to);
        return to;
    }

    private static long shifted(long time, long shift) {
        return time == NEVER ? NEVER : shift < 0 ? Math.max(0, time + shift) : after(time, shift);
    }

    private void join(LoopTimers timers) {
        loopTimers = timers;
        if (nextCheck() != NEVER) {
            slot = timers.add(this);
        }
    }

    private void leave() {
        if (loopTimers != null && slot != NO_SLOT) {
            loopTimers.release(slot);
        }
        slot = NO_SLOT;
    }

    private int earliestState() {
        int earlier = check(takenSecond()) < check(takenFirst) ? takenSecond() : takenFirst;
        return check(takenLast) < check(earlier) ? takenLast : earlier;
    }

    /** Netty takes tasks with equal deadlines in the order in which they were scheduled. */
    private void putLast(int state) {
        if (state == takenFirst) {
            takenFirst = (byte) takenSecond();
        }
        takenLast = (byte) state;
    }

    private int takenSecond() {
        return READER + WRITER + ALL - takenFirst - takenLast;
    }

    private long lastActivity(int state) {
        return state == READER ? lastRead : state == WRITER ? lastWrite : Math.max(lastRead, lastWrite);
    }

    private static long periodEnd(long start, long timeout) {
        return timeout == 0 ? NEVER : after(start, timeout);
    }

    private long check(int state) {
        return state == READER ? readerCheck : state == WRITER ? writerCheck : allCheck;
    }

    private void setCheck(int state, long time) {
        switch (state) {
            case READER -> readerCheck = time;
            case WRITER -> writerCheck = time;
            default -> allCheck = time;
        }
    }
}
