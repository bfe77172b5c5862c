package dev.idlebench.harness.results.timeouts;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/**
 * What several timeouts would have done to one trace, and which of them to set.
 *
 * @param notes what was read, dropped and guessed
 * @param histogram of the gaps above zero
 * @param budget the percentage of messages that may need a reconnect
 * @param connections how many the figures are scaled to hold on average, under {@link Findings#central}
 */
public record TimeoutStudy(
        String name,
        List<String> notes,
        Findings whole,
        List<Bin> histogram,
        Optional<BigDecimal> budget,
        Optional<Balancer> balancer,
        Optional<Integer> connections,
        Optional<Breakdown> breakdown) {

    /** The gaps above {@code fromNanos}, up to and including {@code toNanos}. */
    public record Bin(long fromNanos, long toNanos, long count) {}

    /**
     * A load balancer in front of the server.
     *
     * @param sign present if only this, in the trace, tells of it, so that its timeout is a guess
     */
    public record Balancer(long timeoutNanos, Optional<String> sign) {
        /** Room for a request on its way, and for a timer that fires late. */
        public static final long MARGIN_NANOS = 5_000_000_000L;

        public long outlastedAt() {
            return timeoutNanos + Math.min(MARGIN_NANOS, Long.MAX_VALUE - timeoutNanos);
        }
    }

    /**
     * The clients, classed by a field of the file.
     *
     * @param classes the busiest first
     * @param folded how many small classes the last one stands for; 0 if it is a class like the others
     */
    public record Breakdown(String field, List<ClassFindings> classes, int folded) {}

    /**
     * One class of clients, studied as if it had the server to itself.
     *
     * @param name the file's text
     * @param shared what the timeout of the whole trace does to it
     */
    public record ClassFindings(String name, Findings findings, Outcome shared) {}

    /** What counts and rates are multiplied by. */
    public double scale() {
        return connections.map(size -> size / whole.central().meanHeld()).orElse(1.0);
    }
}
