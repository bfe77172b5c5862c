package dev.idlebench.netty.bench;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import javax.management.JMException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Times laps of a script, so that every handler does the same work however fast it is. */
@State(Scope.Thread)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = HandlerBenchmark.WARM_LAPS)
@Measurement(iterations = HandlerBenchmark.TIMED_LAPS)
@Fork(
        value = 1,
        jvmArgs = {"-Xms1g", "-Xmx1g", "-XX:+UseG1GC", "-XX:+AlwaysPreTouch", "-XX:MarkSweepDeadRatio=0"})
public class HandlerBenchmark {
    static final int CHANNELS = 100_000;
    private static final int BATCHES = 4;
    static final int WARM_LAPS = 2;
    static final int TIMED_LAPS = 3;

    @Param
    public Traffic traffic;

    @Param
    public Contender contender;

    /** Whether channels close, fall silent and are replaced. Without that there are only reads and re-arms. */
    @Param("true")
    public boolean turnover;

    /** Whether to measure the heap, which takes a full collection, once the last lap is over. */
    @Param("false")
    public boolean weighed;

    private Server server;
    private int laps;
    private long reads;
    private long allocated;
    private long wakeUps;

    /** Sorting a script takes as long as playing it, so the forks read it from the working directory. */
    static void saveScript(Traffic traffic, boolean turnover) throws IOException {
        long[] script = traffic.script(CHANNELS, WARM_LAPS + TIMED_LAPS, turnover);
        ByteBuffer bytes = ByteBuffer.allocate(script.length * Long.BYTES);
        bytes.asLongBuffer().put(script);
        Files.write(scriptFile(traffic, turnover), bytes.array());
    }

    private static Path scriptFile(Traffic traffic, boolean turnover) {
        return Path.of(traffic + (turnover ? ".script" : "-steady.script"));
    }

    private long[] loadScript() throws IOException {
        byte[] bytes = Files.readAllBytes(scriptFile(traffic, turnover));
        long[] script = new long[bytes.length / Long.BYTES];
        ByteBuffer.wrap(bytes).asLongBuffer().get(script);
        return script;
    }

    /** A server's channels are not left as they were allocated: young collections copy them, in their own order. */
    @Setup
    public void openChannels() throws IOException {
        server = new Server(contender, traffic, loadScript());
        for (int batch = 0; batch < BATCHES; batch++) {
            server.accept(CHANNELS / BATCHES);
            Meters.awaitCollection();
        }
        System.gc(); // It makes them old, and keeps that order.
    }

    @Benchmark
    public void lap() {
        long allocatedBefore = Meters.allocatedBytes();
        long wakeUpsBefore = server.loop.wakeUps();
        reads = server.playLap();
        wakeUps = server.loop.wakeUps() - wakeUpsBefore;
        allocated = Meters.allocatedBytes() - allocatedBefore;
    }

    @TearDown(Level.Iteration)
    public void noteLap() throws JMException {
        server.checkEvents();
        Meters.note(Meters.READS, (double) reads, "reads/lap");
        Meters.note(Meters.ALLOCATED, (double) allocated / reads, "B/read");
        Meters.note(Meters.WAKE_UPS, (double) wakeUps / traffic.lapSeconds, "1/s");
        if (++laps == WARM_LAPS + TIMED_LAPS && weighed) {
            Meters.note(Meters.RETAINED, (double) Meters.liveBytes() / CHANNELS, "B/channel");
        }
    }
}
