package dev.idlebench.harness.measure.child;

import dev.idlebench.harness.replay.Replay;
import dev.idlebench.harness.replay.Script;
import dev.idlebench.harness.results.Evictions;
import dev.idlebench.harness.results.Memory;
import dev.idlebench.spi.Accuracy;
import dev.idlebench.spi.Evictor;
import org.openjdk.jol.info.GraphStats;

/** The accuracy pass and the memory pass. Neither depends on the machine, so each runs once. */
final class Audit {
    private final Subject subject;
    private final Script script;
    private final Pace pace;
    private int played;
    private int playedAtPeak;

    Audit(Subject subject, Pace pace) {
        this.subject = subject;
        this.script = subject.script();
        this.pace = pace;
    }

    /** Replays under a referee, and throws its foul if there is one. */
    Evictions accuracy() {
        Accuracy declared = subject.strategy().accuracy(script.settings(subject.tick()));
        long addedLateness = subject.driver().addedLateness(subject.tick());
        Referee referee = new Referee(subject.newEvictor(), declared, addedLateness, script.idCount());
        Replay replay = subject.replay(reportingPace(referee));
        int peak = 0;
        while (played < script.events()) {
            replay.playTo(++played);
            // The last event at the peak, so that a structure that fills up with traffic has done so.
            if (played > script.firstTimed() && referee.tracked() >= peak) {
                peak = referee.tracked();
                playedAtPeak = played;
            }
            if (played % 64 == 0) {
                reportPace(referee, script.time(played - 1));
            }
        }
        replay.finish();
        return referee.finish(script.end());
    }

    /** Replays as far as the peak that {@link #accuracy} found, and weighs the evictor. */
    Memory memory() {
        Evictor evictor = subject.newEvictor();
        subject.replay(evictor).playTo(subject.isControl() ? script.events() : playedAtPeak);
        // The control on bare ids keeps no count.
        int connections = subject.isControl() && evictor.size() == 0 ? script.idCount() : evictor.size();
        return new Memory(GraphStats.parseInstance(evictor).totalSize(), connections);
    }

    /** A long silence may hold millions of drains and no event. */
    private Evictor reportingPace(Referee referee) {
        return new ForwardingEvictor(referee) {
            @Override
            public int poll(long now) {
                reportPace(referee, now);
                return super.poll(now);
            }
        };
    }

    private void reportPace(Referee referee, long now) {
        pace.reached(played, referee.drains(), now / subject.tick());
    }
}
