package dev.idlebench.harness.workload;

import dev.idlebench.harness.trace.EventKind;
import java.util.function.DoubleSupplier;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * A kind of client, which makes one connection after another. Times are microseconds unless named otherwise.
 *
 * <p>The open is a connection's first message. After its last message it either closes, one gap later, or falls
 * silent. The next connection opens at the close, or when the silence has lasted one timeout: just as an exact strategy
 * lets go of the old one.
 *
 * @param last the share of messages that are a connection's last
 * @param silent the share of connections that end in silence
 */
record ClientKind(GapDistribution gaps, long timeoutNanos, double last, double silent) {
    double eventsPerMicro() {
        return (1 + last * (1 - silent)) / meanStep();
    }

    /** The share of the time for which an exact strategy holds it: below 1 if gaps can outlast the timeout. */
    double heldShare() {
        return (silences() * timeout() + (1 - silences()) * gaps.meanUpTo((double) timeout())) / meanStep();
    }

    /** About how many events it leaves out by joining late. */
    double eventsBeforeJoining() {
        double room = joinWindow() - gaps.mean();
        return room <= 0 ? 0 : eventsPerMicro() * room * room / (2 * joinWindow());
    }

    /**
     * Clients join at random within this time. Were all to open at once, a lazy strategy would meet their first
     * deadlines in one wave, and again a timeout later.
     */
    private double joinWindow() {
        return Math.max(0, (double) timeout() - gaps.mean());
    }

    private double meanStep() {
        return silences() * timeout() + (1 - silences()) * gaps.mean();
    }

    private double silences() {
        return last * silent;
    }

    private long timeout() {
        return (timeoutNanos - 1) / 1_000 + 1;
    }

    /** Plays clients of this kind, from time 0 to the horizon. */
    final class Player {
        private final UniformRandomProvider random;
        private final DoubleSupplier gap;
        private final DoubleSupplier remainder;
        private final EventMerger merger;
        private final long horizon;

        Player(UniformRandomProvider random, EventMerger merger, long horizon) {
            this.random = random;
            this.gap = gaps.sampler(random);
            this.remainder = gaps.remainders(random);
            this.merger = merger;
            this.horizon = horizon;
        }

        /** Plays one that opens at time 0. */
        void playFirst() {
            play(0, 0);
        }

        /** Plays one that had been running for ever when time 0 came. */
        void playAnother() {
            boolean inSilence = random.nextDouble() * meanStep() < silences() * timeout();
            double start = inSilence ? random.nextDouble() * timeout() : remainder.getAsDouble();
            play((long) start, (long) (random.nextDouble() * joinWindow()));
        }

        private void play(long start, long join) {
            boolean open = false;
            for (long now = start, next; now < horizon; now = next) {
                double fate = random.nextDouble();
                boolean fallsSilent = fate < silences();
                next = now + (fallsSilent ? timeout() : Math.max(1, Math.min(horizon, Math.round(gap.getAsDouble()))));
                if (next <= join) {
                    continue; // Superseded within the lead-in, so it has no bearing on what is held after that.
                }
                if (open) {
                    merger.add(now, EventKind.DATA, timeoutNanos);
                } else {
                    merger.open(now, timeoutNanos);
                }
                open = fate >= last;
                if (!open && !fallsSilent && next < horizon) {
                    merger.add(next, EventKind.CLOSE, timeoutNanos);
                }
            }
        }
    }
}
