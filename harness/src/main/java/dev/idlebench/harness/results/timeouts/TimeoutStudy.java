package dev.idlebench.harness.results.timeouts;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/**
 * What several timeouts would have done to one trace.
 *
 * @param notes what was read, dropped and guessed
 * @param outcomes from the shortest timeout to the longest
 * @param histogram of the gaps above zero
 * @param fromNginx whether the trace is known to be cut by nginx's keepalive_timeout, even if the cut does not show
 */
public record TimeoutStudy(
        String name,
        List<String> notes,
        TraceProfile profile,
        List<Outcome> outcomes,
        List<Bin> histogram,
        Optional<Cut> cut,
        boolean fromNginx,
        Optional<Allowance> allowance) {

    /** A trace misses the gaps that reach past its ends: a quarter of those that are a quarter of its length. */
    public static final int TIMEOUTS_TO_JUDGE = 4;

    public record Outcome(long timeoutNanos, long evictions, long reconnects, int peakHeld, double meanHeld) {}

    /** The gaps above {@code fromNanos}, up to and including {@code toNanos}. */
    public record Bin(long fromNanos, long toNanos, long count) {}

    /**
     * A sign that the server was closing silent connections while the trace was recorded.
     *
     * @param toNanos the longest timeout that may still be the server's own
     * @param closes how many closes came after that much silence; 0 if the sign is that the gaps stop short
     */
    public record Cut(long nanos, long toNanos, long closes) {}

    /**
     * A budget of reconnects.
     *
     * @param percent of the messages
     * @param shortestNanos the shortest of all timeouts that keep to it; 0 if every one does
     */
    public record Allowance(BigDecimal percent, long shortestNanos) {}

    /** The share of the messages that found their connection evicted. */
    public double reconnectShare(Outcome outcome) {
        return outcome.reconnects() == 0 ? 0 : (double) outcome.reconnects() / profile.messages();
    }

    public boolean isTooLong(long timeout) {
        return timeout > profile.recordedNanos() / TIMEOUTS_TO_JUDGE;
    }

    public boolean isTooFine(long timeout) {
        return timeout < profile.resolutionNanos();
    }

    /** Whether the trace lacks today's reconnects, so that all those counted are on top of them. */
    public boolean isCut() {
        return fromNginx || cut.isPresent();
    }

    public boolean isPastCut(long timeout) {
        return cut.isPresent() && timeout > cut.get().toNanos();
    }

    public boolean canJudge(long timeout) {
        return !isTooLong(timeout) && !isTooFine(timeout) && !isPastCut(timeout);
    }

    public Optional<TraceProfile.Peak> heartbeatAt(long timeout) {
        return profile.heartbeats().stream().filter(peak -> peak.holds(timeout)).findFirst();
    }
}
