package dev.idlebench.harness.compare.child;

import com.sun.management.ThreadMXBean;
import dev.idlebench.harness.process.Lifeline;
import dev.idlebench.harness.replay.Replay;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Arrays;
import org.HdrHistogram.Histogram;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One fork: JMH times the cost pass, and once it is done the pause pass runs on the warm JVM. */
@State(Scope.Thread)
public class ReplayBenchmark {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    @Param("")
    public String mailbox;

    /** How many replays are timed together, each on an evictor of its own. */
    @Param("1")
    public int copies;

    private LoadedJob job;
    private boolean inObjects;
    private Replay[] replays;
    private long allocatedBefore;
    private long leastAllocated = Long.MAX_VALUE;

    @Setup(Level.Trial)
    public void load() throws IOException {
        Lifeline.hold();
        Job posted = new Mailbox(Path.of(mailbox)).job();
        job = LoadedJob.load(posted);
        inObjects = posted.inObjects();
        replays = new Replay[copies];
    }

    @Setup(Level.Invocation)
    public void playLeadIn() {
        Arrays.fill(replays, null); // The last replay's evictor must not crowd this one's heap.
        for (int copy = 0; copy < copies; copy++) {
            replays[copy] = job.replay(job.newEvictor());
            replays[copy].playTo(job.trace().firstTimed());
        }
        if (inObjects) {
            // As in a server that has run for a while, the objects are old, and none is left from an earlier replay.
            System.gc();
        }
        allocatedBefore = THREADS.getCurrentThreadAllocatedBytes();
    }

    @Benchmark
    public Replay[] replay() {
        for (Replay replay : replays) {
            replay.finish();
        }
        return replays;
    }

    /** The least over all replays: early ones also load classes, and run before escape analysis. */
    @TearDown(Level.Invocation)
    public void countAllocation() {
        leastAllocated = Math.min(leastAllocated, THREADS.getCurrentThreadAllocatedBytes() - allocatedBefore);
    }

    @TearDown(Level.Trial)
    public void measurePauses() throws IOException {
        Arrays.fill(replays, null);
        double allocated = (double) leastAllocated / copies / job.trace().timedEvents();
        new Mailbox(Path.of(mailbox)).reply(job.isControl() ? withoutPauses(allocated) : withPauses(allocated));
    }

    private ForkReport withPauses(double allocated) {
        PauseMeter.warmUp(job);
        return new ForkReport(allocated, PauseMeter.measure(job, true), PauseMeter.measure(job, false));
    }

    private static ForkReport withoutPauses(double allocated) {
        return new ForkReport(allocated, new Histogram(1), new Histogram(1));
    }
}
