package dev.idlebench.netty;

import io.netty.channel.ManualIoEventLoop;
import io.netty.channel.local.LocalIoHandler;
import io.netty.util.concurrent.Ticker;
import java.util.concurrent.TimeUnit;

/** A Netty event loop on the calling thread, whose clock moves only when told to. */
public final class VirtualLoop extends ManualIoEventLoop {
    @SuppressWarnings("UnusedVariable") // Nothing else holds the timers until the first channel comes.
    private LoopTimers liveTimers;

    private long wakeUps;

    public VirtualLoop() {
        super(null, Thread.currentThread(), LocalIoHandler.newFactory(), new Clock());
    }

    /** Returns a loop whose handlers take its clock for a real one, and so let it read before each verdict. */
    public static VirtualLoop live() {
        VirtualLoop loop = new VirtualLoop();
        loop.liveTimers = LoopTimers.of(loop, loop, executor -> new LoopClock(loop.ticker()::nanoTime, true));
        return loop;
    }

    public long now() {
        return ticker().nanoTime();
    }

    public void setTime(long nanos) {
        ((Clock) ticker()).now = nanos;
    }

    /** One pass of the loop. */
    void pass() {
        runNow();
    }

    /** Makes a pass, and more while a task is due: a real loop would not sleep then. */
    public void wake() {
        if (hasScheduledTasks()) {
            wakeUps++;
        }
        do {
            pass();
        } while (hasScheduledTasks());
    }

    /** How often it has woken to a scheduled task. */
    public long wakeUps() {
        return wakeUps;
    }

    boolean hasTaskPending() {
        return nextScheduledTaskDeadlineNanos() != -1;
    }

    /** Lets time go by as a punctual loop would, which wakes just when a task is due. */
    void sleep(long nanos) {
        long end = now() + nanos;
        wake();
        while (hasTaskPending() && nextScheduledTaskDeadlineNanos() <= end) {
            setTime(Math.max(now(), nextScheduledTaskDeadlineNanos()));
            wake();
        }
        setTime(end);
    }

    private static final class Clock implements Ticker {
        private long now;

        @Override
        public long initialNanoTime() {
            return 0;
        }

        @Override
        public long nanoTime() {
            return now;
        }

        @Override
        public void sleep(long delay, TimeUnit unit) {
            throw new UnsupportedOperationException();
        }
    }
}
