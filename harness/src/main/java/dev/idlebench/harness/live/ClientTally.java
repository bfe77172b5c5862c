package dev.idlebench.harness.live;

import dev.idlebench.harness.meter.SignedHistogram;
import dev.idlebench.harness.results.Evictions;
import dev.idlebench.harness.results.live.LiveCell;

/**
 * Judges a server from the client's side, and blames it only on proof.
 *
 * <p>The server heard a message after its send time, and closed before the client saw it. So a measured error is never
 * below the true one: a negative error proves an early close, and delay on either side only makes one look later.
 */
final class ClientTally {
    /** How far past its strategy's latest time a connection must be to count as left open. */
    static final long GRACE_NANOS = 1_000_000_000;

    private final long timeout;
    private final long allowedLate;
    private final SignedHistogram errors = new SignedHistogram();
    private final SignedHistogram echoes = new SignedHistogram();
    private final SignedHistogram lags = new SignedHistogram();
    private long closedWrongly;
    private long leftOpen;
    private long reconnects;

    ClientTally(long timeout, long allowedLate) {
        this.timeout = timeout;
        this.allowedLate = allowedLate;
    }

    void played(long lagNanos) {
        lags.record(lagNanos);
    }

    void echoed(Conversation conversation, long now) {
        echoes.record(now - conversation.heard);
    }

    void reconnected() {
        reconnects++;
    }

    /** A message written after the deadline may have crossed the close on its way, which is nobody's fault. */
    void closedByServer(Conversation conversation, long now) {
        long error = now - conversation.heard - timeout;
        boolean ignored = conversation.unanswered > 0 && conversation.written - conversation.heard < timeout;
        errors.record(error);
        if (error < 0 || ignored) {
            closedWrongly++;
        }
    }

    /** Records that a read begun at {@code now} found the connection open, as its silence ends or the run does. */
    void foundOpen(Conversation conversation, long now) {
        long late = now - conversation.written - timeout;
        if (late > GRACE_NANOS && late - GRACE_NANOS > allowedLate) {
            leftOpen++;
        }
    }

    boolean mayBeClosed(Conversation conversation, long now) {
        return now - conversation.heard >= timeout;
    }

    LiveCell.Client sum(long wakeups) {
        Evictions evictions =
                new Evictions(errors.count(), errors.negativeCount(), reconnects, wakeups, errors.percentiles(), 0);
        return new LiveCell.Client(
                lags.count(), evictions, closedWrongly, leftOpen, echoes.percentiles(), lags.percentiles());
    }
}
