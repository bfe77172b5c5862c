package dev.idlebench.harness.replay;

import dev.idlebench.harness.input.BadInputException;
import dev.idlebench.harness.trace.EventKind;
import dev.idlebench.harness.trace.Trace;
import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.support.Capacity;
import dev.idlebench.spi.support.Deadlines;
import dev.idlebench.spi.support.IdPool;
import dev.idlebench.spi.support.IndexedHeap;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.rng.sampling.ArraySampler;
import org.apache.commons.rng.simple.RandomSource;

/**
 * Compiles a trace by giving its connections ids, as a kernel gives descriptors. One is reused only after a
 * close, or once any strategy that is to replay the trace must have evicted it.
 */
public final class TraceCompiler {
    private static final int TIMEOUT_SAMPLES = 10_001;
    // Beside an id, a connection can be in these states.
    private static final int CLOSED = -1;
    private static final int EVICTED = -2;

    private final Trace trace;
    private final LongUnaryOperator grace;
    private final IdPool pool = new IdPool();
    private final IndexedHeap abandoned = new IndexedHeap(0);
    private final int[] idOfConnection;
    private final int[] steps;
    private long[] timeoutOfId = {};

    private TraceCompiler(Trace trace, LongUnaryOperator grace) {
        this.trace = trace;
        this.grace = grace;
        steps = new int[trace.size()];
        idOfConnection = new int[trace.connectionCount()];
        Arrays.fill(idOfConnection, CLOSED);
        assignIds();
    }

    /**
     * Compiles a trace whose first {@code leadIn} nanoseconds are not timed.
     *
     * @param grace how long after its deadline a silent connection keeps its id, given its timeout
     */
    public static CompiledTrace compile(Trace trace, long leadIn, LongUnaryOperator grace, long seed) {
        TraceCompiler compiler = new TraceCompiler(trace, grace);
        compiler.shuffleIds(seed);
        long[] times = new long[trace.size()];
        Arrays.setAll(times, trace::time);
        long[] timeouts = new long[trace.hasOneTimeout() ? 1 : trace.size()];
        Arrays.setAll(timeouts, trace::timeout);
        int firstTimed = Math.min(trace.countBefore(leadIn), trace.size() - 1);
        return new CompiledTrace(
                times,
                compiler.steps,
                timeouts,
                compiler.pool.issued(),
                firstTimed,
                typicalTimeout(trace),
                trace.end());
    }

    /** The most connections that an exact strategy holds at once. */
    public static int peakHeld(Trace trace) {
        return new TraceCompiler(trace, timeout -> 0).pool.issued();
    }

    /** The median timeout, from evenly spaced events. */
    public static long typicalTimeout(Trace trace) {
        long[] samples = new long[TIMEOUT_SAMPLES];
        Arrays.setAll(samples, i -> trace.timeout((int) ((long) i * trace.size() / TIMEOUT_SAMPLES)));
        Arrays.sort(samples);
        return samples[TIMEOUT_SAMPLES / 2];
    }

    private void assignIds() {
        BitSet lastBeforeSilence = lastBeforeSilence();
        for (int event = 0; event < steps.length; event++) {
            while (abandoned.minKey() < trace.time(event)) {
                pool.release(abandoned.minId());
                abandoned.remove(abandoned.minId());
            }
            int connection = trace.connection(event);
            steps[event] = trace.kind(event) == EventKind.CLOSE ? close(connection) : receive(connection, event);
            if (lastBeforeSilence.get(event)) {
                abandoned.put(idOfConnection[connection], releaseTime(event));
                idOfConnection[connection] = EVICTED;
            }
        }
    }

    private BitSet lastBeforeSilence() {
        BitSet found = new BitSet(steps.length);
        long[] nextTime = new long[trace.connectionCount()];
        Arrays.fill(nextTime, trace.end());
        for (int event = steps.length - 1; event >= 0; event--) {
            int connection = trace.connection(event);
            if (nextTime[connection] > releaseTime(event) && trace.kind(event) != EventKind.CLOSE) {
                found.set(event);
            }
            nextTime[connection] = trace.time(event);
        }
        return found;
    }

    private long releaseTime(int event) {
        long timeout = trace.timeout(event);
        return Deadlines.after(Deadlines.after(trace.time(event), timeout), grace.applyAsLong(timeout));
    }

    private int close(int connection) {
        int id = idOfConnection[connection];
        idOfConnection[connection] = CLOSED;
        if (id >= 0) {
            pool.release(id);
        }
        return CompiledTrace.step(Math.max(id, Evictor.NONE), CompiledTrace.CLOSE);
    }

    private int receive(int connection, int event) {
        int state = idOfConnection[connection];
        int id = state >= 0 ? state : takeId();
        boolean retimed = state >= 0 && timeoutOfId[id] != trace.timeout(event);
        idOfConnection[connection] = id;
        timeoutOfId[id] = trace.timeout(event);
        if (state == CLOSED || trace.kind(event) == EventKind.OPEN) {
            return CompiledTrace.step(id, CompiledTrace.OPEN);
        }
        // An evicted connection's new id is not tracked, so its touch fails and counts as a reconnect.
        return CompiledTrace.step(id, retimed ? CompiledTrace.RETIME : CompiledTrace.DATA);
    }

    private int takeId() {
        int id = pool.take();
        if (id == Evictor.ID_LIMIT) {
            throw new BadInputException("the traffic holds more than " + Evictor.ID_LIMIT
                    + " connections at once; use fewer, or a shorter --timeout");
        }
        if (id == timeoutOfId.length) {
            timeoutOfId = Arrays.copyOf(timeoutOfId, Capacity.toHold(id));
            abandoned.grow(timeoutOfId.length);
        }
        return id;
    }

    /** Ids in order of arrival would turn regular heartbeats into a sequential walk through memory. */
    private void shuffleIds(long seed) {
        int[] shuffled = IntStream.range(0, pool.issued()).toArray();
        ArraySampler.shuffle(RandomSource.XO_RO_SHI_RO_128_PP.create(seed), shuffled);
        for (int event = 0; event < steps.length; event++) {
            int id = CompiledTrace.idOf(steps[event]);
            if (id >= 0) {
                steps[event] = CompiledTrace.step(shuffled[id], CompiledTrace.actionOf(steps[event]));
            }
        }
    }
}
