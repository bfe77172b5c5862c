package dev.idlebench.netty.bench;

import com.sun.management.ThreadMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.management.JMException;
import javax.management.ObjectName;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.ScalarResult;

/** Puts what the benchmark counts into JMH's results. JMH's own GC profiler would count the set-up too. */
public final class Meters implements InternalProfiler {
    static final String READS = "reads", ALLOCATED = "allocated", RETAINED = "retained", WAKE_UPS = "wakeUps";

    private static final List<ScalarResult> NOTED = new CopyOnWriteArrayList<>();

    @SuppressWarnings("UnusedVariable") // It keeps the allocations from being optimised away.
    private static volatile byte[] garbage;

    static void note(String name, double value, String unit) {
        NOTED.add(new ScalarResult(name, value, unit, AggregationPolicy.AVG));
    }

    static long allocatedBytes() {
        return ((ThreadMXBean) ManagementFactory.getThreadMXBean()).getCurrentThreadAllocatedBytes();
    }

    /** Sums the live objects. The heap's own figure would count the unused rest of each large array's region. */
    static long liveBytes() throws JMException {
        String histogram = (String) ManagementFactory.getPlatformMBeanServer()
                .invoke(
                        new ObjectName("com.sun.management:type=DiagnosticCommand"),
                        "gcClassHistogram",
                        new Object[] {new String[0]},
                        new String[] {String[].class.getName()});
        String upToTotal = histogram.strip();
        return Long.parseLong(upToTotal.substring(upToTotal.lastIndexOf(' ') + 1));
    }

    /** Makes garbage until the collector runs. */
    static void awaitCollection() {
        for (long before = collections(); collections() == before; ) {
            garbage = new byte[200_000];
        }
    }

    private static long collections() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream()
                .mapToLong(GarbageCollectorMXBean::getCollectionCount)
                .sum();
    }

    @Override
    public String getDescription() {
        return "Reads, allocation, memory and wake-ups";
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
        NOTED.clear();
    }

    @Override
    public List<ScalarResult> afterIteration(
            BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
        return List.copyOf(NOTED);
    }
}
