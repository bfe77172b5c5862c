package dev.idlebench.harness.report.timeouts;

import static java.util.stream.Collectors.joining;

import dev.idlebench.harness.report.page.Numbers;
import dev.idlebench.harness.results.timeouts.TimeoutStudy;
import dev.idlebench.harness.results.timeouts.TimeoutStudy.Cut;
import dev.idlebench.harness.results.timeouts.TimeoutStudy.Outcome;
import dev.idlebench.harness.results.timeouts.TraceProfile.Peak;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongPredicate;

/** The reasons not to take a row of a study of timeouts at its word. */
record TimeoutWarnings(TimeoutStudy study) {
    /** A few words for the row itself. */
    String remark(Outcome outcome) {
        long timeout = outcome.timeoutNanos();
        if (study.isTooLong(timeout)) {
            return "trace too short";
        }
        if (study.isTooFine(timeout)) {
            return "clock too coarse";
        }
        if (study.isPastCut(timeout)) {
            return "past the cut";
        }
        return study.heartbeatAt(timeout).isPresent() ? "on a heartbeat" : "";
    }

    List<String> sentences() {
        List<String> sentences = new ArrayList<>();
        named(study::isTooLong)
                .ifPresent(names -> sentences.add("The trace lasts "
                        + time(study.profile().recordedNanos())
                        + (study.profile().recordedNanos() < study.profile().spanNanos() ? " without its lulls" : "")
                        + ", too short to judge " + names + ": record for at least "
                        + TimeoutStudy.TIMEOUTS_TO_JUDGE + " times the timeout."));
        named(study::isTooFine)
                .ifPresent(names -> sentences.add("The trace's times move in steps of "
                        + time(study.profile().resolutionNanos()) + ", too coarse to judge " + names + "."));
        if (study.isCut()) {
            sentences.add(study.cut()
                            .map(this::describe)
                            .orElse("nginx closes a connection that is idle for its keepalive_timeout, 75 s by"
                                    + " default, so this log is cut there, though its gaps do not show where.")
                    + " Clients that came back later look new, so these reconnects are on top of today's, and a longer"
                    + " timeout cannot be judged. To judge one, raise the server's timeout and record again.");
        }
        study.profile().heartbeats().stream().map(this::describe).forEach(sentences::add);
        return sentences;
    }

    private String describe(Cut cut) {
        String sign = cut.closes() > 0
                ? Numbers.count(cut.closes()) + " connections close after about " + time(cut.nanos()) + " of silence"
                : "The gaps stop short at " + time(cut.nanos());
        return sign + ": the trace seems already cut by "
                + (study.fromNginx() ? "nginx's keepalive_timeout." : "the server's present timeout.");
    }

    private String describe(Peak beat) {
        return Numbers.percent((double) beat.count() / (double) study.profile().gaps()) + " of the gaps are close to "
                + time(beat.medianNanos()) + ", like a heartbeat."
                + named(beat::holds)
                        .map(names -> " A timeout of " + names
                                + " sits on that peak, where a little delay evicts a healthy client.")
                        .orElse("");
    }

    private Optional<String> named(LongPredicate test) {
        return Optional.of(study.outcomes().stream()
                        .filter(outcome -> test.test(outcome.timeoutNanos()))
                        .map(TimeoutAdvice::name)
                        .collect(joining(" or ")))
                .filter(names -> !names.isEmpty());
    }

    private static String time(long nanos) {
        return Numbers.duration((double) nanos);
    }
}
