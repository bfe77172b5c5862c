package dev.idlebench.harness.timeouts;

import dev.idlebench.harness.input.BadInputException;
import dev.idlebench.harness.input.Messages;
import dev.idlebench.harness.results.timeouts.TimeoutStudy;
import dev.idlebench.harness.results.timeouts.TimeoutStudy.Allowance;
import dev.idlebench.harness.results.timeouts.TimeoutStudy.Outcome;
import dev.idlebench.harness.results.timeouts.TraceProfile;
import dev.idlebench.harness.trace.EventKind;
import dev.idlebench.harness.trace.ImportedTrace;
import dev.idlebench.harness.trace.Trace;
import java.math.BigDecimal;
import java.util.ArrayList;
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
 */
public record TimeoutAnalysis(List<Long> timeouts, Optional<BigDecimal> maxReconnects) {
    public static final int MOST_TIMEOUTS = 100;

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
        Trace trace = read.trace();
        if (trace.end() == 0) {
            throw new BadInputException(
                    name + ": all events are at one instant, so no timeout could act; record for longer");
        }
        Silences gaps = new Silences(trace, EventKind.DATA);
        TraceProfile profile = TraceProfiler.profile(trace, gaps);
        List<Long> tried = timeouts.isEmpty() ? DefaultTimeouts.suiting(profile, gaps) : timeouts;
        List<Outcome> outcomes = new ArrayList<>();
        for (long timeout : tried.stream().distinct().sorted().toList()) {
            trying.accept(timeout);
            outcomes.add(ExactReplay.of(trace, timeout));
        }
        return new TimeoutStudy(
                name,
                read.notes(),
                profile,
                outcomes,
                gaps.histogram(profile.resolutionNanos()),
                read.origin() == ImportedTrace.Origin.CLIENT_LOG
                        ? Optional.empty()
                        : new CutFinder(trace, profile, gaps).find(),
                read.origin() == ImportedTrace.Origin.NGINX_LOG,
                maxReconnects.map(percent -> allowance(percent, profile.messages(), gaps)));
    }

    /** Each gap longer than the timeout is one reconnect, so the sorted gaps give the shortest timeout outright. */
    private static Allowance allowance(BigDecimal percent, long messages, Silences gaps) {
        long reconnects =
                percent.multiply(BigDecimal.valueOf(messages)).movePointLeft(2).longValue();
        return new Allowance(percent, gaps.shortestExceededBy(reconnects));
    }
}
