package dev.idlebench.harness.timeouts;

import dev.idlebench.harness.input.BadInputException;
import dev.idlebench.harness.input.Messages;
import dev.idlebench.harness.results.timeouts.Evidence;
import dev.idlebench.harness.results.timeouts.Findings;
import dev.idlebench.harness.results.timeouts.TimeoutStudy;
import dev.idlebench.harness.results.timeouts.TimeoutStudy.Balancer;
import dev.idlebench.harness.results.timeouts.TimeoutStudy.Breakdown;
import dev.idlebench.harness.results.timeouts.TimeoutStudy.ClassFindings;
import dev.idlebench.harness.trace.ImportedTrace;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a user asks of a trace.
 *
 * @param timeouts in nanoseconds; if there are none, a range that suits the trace is tried
 * @param maxReconnects the percentage of messages that may need a reconnect
 * @param balancerTimeout in nanoseconds, or {@link #NO_BALANCER}; if it is empty, health checks stand for a balancer
 * @param connections the size to scale the figures to
 */
public record TimeoutAnalysis(
        List<Long> timeouts,
        Optional<BigDecimal> maxReconnects,
        Optional<Long> balancerTimeout,
        Optional<Integer> connections) {
    public static final int MOST_TIMEOUTS = 100;
    public static final int MOST_CLASSES = 20;
    public static final long NO_BALANCER = 0;

    private static final long USUAL_BALANCER_TIMEOUT = 60_000_000_000L;
    private static final Pattern PERCENTAGE = Pattern.compile("(\\d{1,3}(?:\\.\\d{1,9})?|\\.\\d{1,9})\\s*%");

    public TimeoutAnalysis {
        if (timeouts.size() > MOST_TIMEOUTS) {
            throw new BadInputException("--timeout: " + timeouts.size() + " are too many; give up to " + MOST_TIMEOUTS);
        }
    }

    /** Reads a percentage. Its sign is required: 0.5 could be meant as a half. */
    public static BigDecimal percent(String text) {
        Matcher form = PERCENTAGE.matcher(text.strip());
        if (!form.matches() || new BigDecimal(form.group(1)).doubleValue() > 100) {
            throw new BadInputException(
                    Messages.quote(text) + " is not a percentage from 0% to 100%; write it like 5% or 0.1%");
        }
        return new BigDecimal(form.group(1));
    }

    /** Answers for one trace, telling {@code trying} of each timeout as its turn comes. */
    public TimeoutStudy answer(String name, ImportedTrace read, LongConsumer trying) {
        if (read.trace().end() == 0) {
            throw new BadInputException(
                    name + ": all events are at one instant, so no timeout could act; record for longer");
        }
        Optional<Balancer> balancer = balancer(read.balancerSign());
        Recording recording = Recording.of(read.trace());
        Evidence evidence = recording.evidence(read.origin(), Optional.empty());
        Findings whole = new TimeoutRule(this, balancer, recording, evidence, trying).ofWhole();
        if (connections.isPresent() && whole.central().meanHeld() == 0) {
            throw new BadInputException(name
                    + ": no connection stays open for any time, so nothing can be scaled; leave out --connections");
        }
        Optional<Breakdown> breakdown = read.classes()
                .map(classes -> new ClassSplit(read.trace(), classes).study((className, trace) -> {
                    Recording part = recording.part(trace);
                    TimeoutRule rule =
                            new TimeoutRule(this, balancer, part, part.evidence(read.origin(), evidence.cut()), trying);
                    return new ClassFindings(
                            className,
                            rule.ofClass(),
                            rule.outcome(whole.central().timeoutNanos()));
                }));
        return new TimeoutStudy(
                name,
                read.notes(),
                whole,
                recording.gaps().histogram(recording.profile().resolutionNanos()),
                maxReconnects,
                balancer,
                connections,
                breakdown);
    }

    private Optional<Balancer> balancer(Optional<String> sign) {
        if (balancerTimeout.isPresent()) {
            return balancerTimeout
                    .filter(nanos -> nanos != NO_BALANCER)
                    .map(nanos -> new Balancer(nanos, Optional.empty()));
        }
        return sign.map(present -> new Balancer(USUAL_BALANCER_TIMEOUT, sign));
    }
}
