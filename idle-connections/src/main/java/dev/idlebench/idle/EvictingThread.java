package dev.idlebench.idle;

import java.util.concurrent.locks.LockSupport;

/** The daemon thread of {@link IdleConnections#start}. It outlives any failure, since nobody else would evict. */
final class EvictingThread extends Thread {
    private final IdleConnections idle;
    private volatile boolean finished;

    EvictingThread(IdleConnections idle) {
        super(null, null, "idle-connections", 0, false);
        this.idle = idle;
        setDaemon(true);
    }

    @Override
    public void run() {
        while (!finished) {
            try {
                Thread.interrupted(); // A callback may have set the flag, and parking would then spin.
                LockSupport.parkNanos(idle, idle.nanosUntilPoll());
                idle.evictIdle();
            } catch (Throwable failure) {
                report(failure);
            }
        }
    }

    void finish() {
        finished = true;
        LockSupport.unpark(this);
    }

    private void report(Throwable failure) {
        try {
            getUncaughtExceptionHandler().uncaughtException(this, failure);
        } catch (Throwable ignored) {
            // Memory may have run out there too.
        }
    }
}
