package dev.idlebench.harness.replay;

import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.support.Deadlines;
import org.openjdk.jmh.annotations.CompilerControl;

/**
 * Plays a compiled trace against one evictor in virtual time. It measures nothing: a meter wraps the evictor, or the replay.
 * Events at an instant come before the drain at that instant.
 */
public final class Replay {
    // Short runs make the loop an ordinary hot method, compiled whole rather than replaced on the stack.
    private static final int RUN = 512;

    private final CompiledTrace compiled;
    private final Evictor evictor;
    private final Driver driver;
    private final long tick;
    private long nextDrain = Deadlines.NEVER;
    private int played;

    public Replay(CompiledTrace compiled, Evictor evictor, Driver driver, long tick) {
        this.compiled = compiled;
        this.evictor = evictor;
        this.driver = driver;
        this.tick = tick;
    }

    /** Plays on until {@code events} events have been played. */
    public void playTo(int events) {
        while (played < events) {
            int to = played + Math.min(RUN, events - played);
            play(played, to);
            played = to;
        }
    }

    /** Plays on to the trace's last instant, its drain included. */
    public void finish() {
        playTo(compiled.events());
        drainBefore(compiled.end + 1);
    }

    private void play(int from, int to) {
        long[] times = compiled.times;
        int[] steps = compiled.steps;
        Evictor evictor = this.evictor;
        for (int event = from; event < to; event++) {
            long now = times[event];
            if (now > nextDrain) {
                drainBefore(now);
            }
            int id = CompiledTrace.idOf(steps[event]);
            int action = CompiledTrace.actionOf(steps[event]);
            if (action == CompiledTrace.DATA) {
                if (evictor.touch(id, now)) {
                    continue;
                }
            } else if (action == CompiledTrace.CLOSE) {
                evictor.cancel(id);
                continue;
            } else if (action == CompiledTrace.RETIME) {
                evictor.touch(id, now); // Only so that a reconnect shows.
            }
            evictor.track(id, now, compiled.timeout(event));
            nextDrain = driver.afterTrack(evictor, now, nextDrain, tick);
        }
    }

    // Whether a whole drain got inlined into the event loop would be luck, and would differ from fork to fork.
    @CompilerControl(CompilerControl.Mode.DONT_INLINE)
    private void drainBefore(long time) {
        while (nextDrain < time) {
            long now = nextDrain;
            while (evictor.poll(now) != Evictor.NONE) {
                // A server would close the connection here.
            }
            nextDrain = driver.afterDrain(evictor, now, tick);
        }
    }
}
