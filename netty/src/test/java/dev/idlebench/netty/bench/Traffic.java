package dev.idlebench.netty.bench;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

/** Workloads on a fixed number of channels: when one ends, a new one takes its slot. */
public enum Traffic {
    HEARTBEAT(45, 0, 180, 0.03, 5),
    CHATTY(8, 0, 8, 0.01, 11),
    /** Each read is answered with a write, and so is each writer-idle event. */
    REQUESTS(60, 30, 60, 0.01, 4);

    /** The step kinds. A slot is reopened at once after a close, and after one idle event when it fell silent. */
    static final int READ = 0, REOPEN = 1, REOPEN_IDLE = 2;

    private static final int KIND_BITS = 2;
    private static final int SLOT_BITS = 17;
    private static final long SECOND = 1_000_000;

    final int timeoutSeconds;
    final int writerSeconds;
    /** How much virtual time one JMH iteration covers. */
    final int lapSeconds;
    /** Forks for each handler: most where the handlers' costs are smallest beside the noise. */
    final int rounds;

    private final double lastShare;

    Traffic(int timeoutSeconds, int writerSeconds, int lapSeconds, double lastShare, int rounds) {
        this.rounds = rounds;
        this.timeoutSeconds = timeoutSeconds;
        this.writerSeconds = writerSeconds;
        this.lapSeconds = lapSeconds;
        this.lastShare = lastShare;
    }

    /** Returns steps in order of time, each packed into a long. Without turnover they are all reads. */
    long[] script(int channels, int laps, boolean turnover) {
        SplittableRandom random = new SplittableRandom(1);
        LongStream.Builder steps = LongStream.builder();
        long end = SECOND * lapSeconds * laps;
        for (int slot = 0; slot < channels; slot++) {
            long time = (long) (random.nextDouble() * gap(random));
            for (; time < end; time += gap(random)) {
                steps.add(pack(time, slot, READ));
                if (turnover && random.nextDouble() < lastShare) {
                    boolean silent = random.nextBoolean();
                    time += silent ? SECOND * timeoutSeconds * 103 / 100 : 0;
                    steps.add(pack(time, slot, silent ? REOPEN_IDLE : REOPEN));
                }
            }
        }
        long[] script = steps.build().toArray();
        Arrays.sort(script);
        return script;
    }

    /** Microseconds. Gaps stop short of the timeouts, so that the script says which channels go idle. */
    private long gap(SplittableRandom random) {
        double seconds = switch (this) {
            case HEARTBEAT -> random.nextDouble(29.4, 30.6);
            case CHATTY -> Math.min(random.nextExponential() / 2, 7);
            case REQUESTS -> Math.min(random.nextExponential() * 5, 29);
        };
        return 1 + (long) (seconds * SECOND);
    }

    private static long pack(long micros, int slot, int kind) {
        return (micros << SLOT_BITS | slot) << KIND_BITS | kind;
    }

    static long nanos(long step) {
        return (step >>> (SLOT_BITS + KIND_BITS)) * 1_000;
    }

    static int slot(long step) {
        return (int) (step >>> KIND_BITS) & ((1 << SLOT_BITS) - 1);
    }

    static int kind(long step) {
        return (int) step & ((1 << KIND_BITS) - 1);
    }
}
