package dev.idlebench.inobjects.bench;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.idlebench.inobjects.bench.Timers.Connection;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.Random;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.ThreadParams;

/** Single calls on timers that threads share. The timeout outlasts a fork, so no timer is ever armed again. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(NANOSECONDS)
@Warmup(iterations = 2, time = 400, timeUnit = MILLISECONDS)
@Measurement(iterations = 2, time = 400, timeUnit = MILLISECONDS)
@Fork(
        value = 1,
        jvmArgs = {"-Xms2g", "-Xmx2g", "-XX:+UseG1GC", "-XX:+AlwaysPreTouch"})
public class ThreadsBenchmark {
    static final int CONNECTIONS = 100_000;

    @Param
    public Contender contender;

    private Timers timers;

    /** One thread's share of the connections, which it goes round in a shuffled order. */
    @State(Scope.Thread)
    public static class Share {
        private Connection[] connections;
        private int index;

        @Setup
        public void open(ThreadsBenchmark shared, ThreadParams threads) {
            connections = new Connection[CONNECTIONS / threads.getThreadCount()];
            Arrays.setAll(connections, i -> shared.timers.open());
            System.gc(); // Or the first collection would lay them out again in the order of their use.
            Collections.shuffle(Arrays.asList(connections), new Random(1));
        }

        int next() {
            index = index + 1 < connections.length ? index + 1 : 0;
            return index;
        }
    }

    @Setup
    public void start() throws Exception {
        timers = contender.start(Duration.ofSeconds(60));
    }

    @TearDown
    public void stop() throws Exception {
        timers.stop();
    }

    @Benchmark
    public void touch(Share share) {
        share.connections[share.next()].receive();
    }

    /** The share is there to stand in the timer meanwhile. */
    @Benchmark
    public void addAndCancel(Share share) {
        timers.open().close();
    }

    @Benchmark
    public void replaceOldest(Share share) {
        int oldest = share.next();
        share.connections[oldest].close();
        share.connections[oldest] = timers.open();
    }
}
