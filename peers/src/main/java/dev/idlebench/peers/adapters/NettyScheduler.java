package dev.idlebench.peers.adapters;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.netty.util.concurrent.AbstractScheduledEventExecutor;
import io.netty.util.concurrent.Future;
import io.netty.util.concurrent.Ticker;
import java.util.concurrent.TimeUnit;

/** The scheduler of every Netty event loop, without the loop. Its clock is the time since the start. */
public final class NettyScheduler extends AbstractScheduledEventExecutor {
    private final VirtualTicker clock = new VirtualTicker();

    public Future<?> scheduleAt(Runnable task, long elapsed, long deadline) {
        clock.elapsed = elapsed;
        return schedule(task, deadline - elapsed, NANOSECONDS);
    }

    /** Runs one due task. Returns false if none is due. */
    public boolean runNext(long elapsed) {
        clock.elapsed = elapsed;
        Runnable task = pollScheduledTask(elapsed);
        if (task == null) {
            return false;
        }
        task.run();
        return true;
    }

    /** Returns the first deadline. At least one task is scheduled. */
    public long nextDeadline() {
        return nextScheduledTaskDeadlineNanos();
    }

    @Override
    public Ticker ticker() {
        return clock;
    }

    @Override
    public boolean inEventLoop(Thread thread) {
        return true;
    }

    @Override
    public void execute(Runnable task) {
        task.run();
    }

    @Override
    public boolean isShuttingDown() {
        return false;
    }

    @Override
    public boolean isShutdown() {
        return false;
    }

    @Override
    public boolean isTerminated() {
        return false;
    }

    @Override
    public Future<?> shutdownGracefully(long quietPeriod, long timeout, TimeUnit unit) {
        throw noThread();
    }

    @Override
    public Future<?> terminationFuture() {
        throw noThread();
    }

    @Override
    @SuppressWarnings("deprecation")
    public void shutdown() {
        throw noThread();
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) {
        throw noThread();
    }

    private static UnsupportedOperationException noThread() {
        return new UnsupportedOperationException("this scheduler has no thread");
    }

    private static final class VirtualTicker implements Ticker {
        private long elapsed;

        @Override
        public long initialNanoTime() {
            return 0;
        }

        @Override
        public long nanoTime() {
            return elapsed;
        }

        @Override
        public void sleep(long delay, TimeUnit unit) {
            throw noThread();
        }
    }
}
