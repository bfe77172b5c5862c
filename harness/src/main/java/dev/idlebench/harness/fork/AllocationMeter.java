package dev.idlebench.harness.fork;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/** The bytes that one invocation of a benchmark allocates, read outside its timing. */
public final class AllocationMeter {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private long before;
    private long least = Long.MAX_VALUE;

    public void start() {
        before = THREADS.getCurrentThreadAllocatedBytes();
    }

    public void stop() {
        least = Math.min(least, THREADS.getCurrentThreadAllocatedBytes() - before);
    }

    /** The least over all invocations: early ones also load classes, and run before escape analysis. */
    public double perOperation(long operations) {
        return (double) least / (double) operations;
    }
}
