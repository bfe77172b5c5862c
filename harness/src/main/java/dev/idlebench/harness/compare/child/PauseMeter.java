package dev.idlebench.harness.compare.child;

import dev.idlebench.harness.meter.ForwardingEvictor;
import dev.idlebench.harness.replay.Replay;
import dev.idlebench.spi.Evictor;
import org.HdrHistogram.Histogram;

/** The pause pass. It times either drains or polls: reading the clock around each poll would stretch a drain. */
final class PauseMeter extends ForwardingEvictor {
    private static final long LONGEST_NANOS = 1L << 42;
    private static final long WARM_UP_NANOS = 100_000_000;
    private static final int WARM_UP_EVENTS = 4096;

    private final boolean wholeDrains;
    private final Histogram pauses = new Histogram(LONGEST_NANOS, 2);
    private boolean timing;
    private long started;

    private PauseMeter(Evictor evictor, boolean wholeDrains) {
        super(evictor);
        this.wholeDrains = wholeDrains;
    }

    /** Lets the JIT take the meter into the replay loop, in both of its modes. */
    static void warmUp(LoadedJob job) {
        int events = job.trace().events();
        for (boolean wholeDrains : new boolean[] {true, false}) {
            long until = System.nanoTime() + WARM_UP_NANOS / 2;
            while (System.nanoTime() - until < 0) {
                Replay replay = job.replay(new PauseMeter(job.newEvictor(), wholeDrains));
                for (int played = 0; played < events && System.nanoTime() - until < 0; played += WARM_UP_EVENTS) {
                    replay.playTo(Math.min(played + WARM_UP_EVENTS, events));
                }
            }
        }
    }

    static Histogram measure(LoadedJob job, boolean wholeDrains) {
        PauseMeter meter = new PauseMeter(job.newEvictor(), wholeDrains);
        Replay replay = job.replay(meter);
        replay.playTo(job.trace().firstTimed());
        meter.pauses.reset();
        replay.finish();
        return meter.pauses;
    }

    @Override
    public int poll(long now) {
        if (!timing) {
            timing = true;
            started = System.nanoTime();
        }
        int id = super.poll(now);
        if (!wholeDrains || id == NONE) {
            pauses.recordValue(Math.min(System.nanoTime() - started, LONGEST_NANOS));
            timing = false;
        }
        return id;
    }
}
