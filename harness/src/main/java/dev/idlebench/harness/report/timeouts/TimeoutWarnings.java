package dev.idlebench.harness.report.timeouts;

import static dev.idlebench.harness.report.timeouts.TimeoutWords.share;
import static dev.idlebench.harness.report.timeouts.TimeoutWords.time;

import dev.idlebench.harness.input.Durations;
import dev.idlebench.harness.input.Messages;
import dev.idlebench.harness.report.page.Numbers;
import dev.idlebench.harness.results.timeouts.Evidence;
import dev.idlebench.harness.results.timeouts.Evidence.Cut;
import dev.idlebench.harness.results.timeouts.Findings;
import dev.idlebench.harness.results.timeouts.Heartbeat;
import dev.idlebench.harness.results.timeouts.Outcome;
import dev.idlebench.harness.results.timeouts.TimeoutStudy;
import dev.idlebench.harness.results.timeouts.TraceProfile;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongPredicate;

/** The reasons not to take a row of a study of timeouts at its word. */
record TimeoutWarnings(TimeoutStudy study, Findings findings) {
    /** A few words for the row itself. */
    String remark(Outcome outcome) {
        Evidence evidence = findings.evidence();
        long timeout = outcome.timeoutNanos();
        if (evidence.isTooLong(timeout)) {
            return "trace too short";
        }
        if (evidence.isTooFine(timeout)) {
            return "clock too coarse";
        }
        if (evidence.isPastCut(timeout)) {
            return "past the cut";
        }
        if (study.balancer()
                .filter(balancer -> timeout <= balancer.timeoutNanos())
                .isPresent()) {
            return "races the balancer";
        }
        if (findings.profile().heartbeats().stream()
                .anyMatch(beat -> beat.peak().holds(timeout))) {
            return "on a heartbeat";
        }
        return evidence.isOnAPeak(timeout) ? "on a peak" : "";
    }

    List<String> sentences() {
        Evidence evidence = findings.evidence();
        TraceProfile profile = findings.profile();
        List<String> sentences = new ArrayList<>();
        if (profile.recordedNanos() < profile.spanNanos()) {
            sentences.add(
                    "The whole trace is silent for " + Durations.rough(profile.spanNanos() - profile.recordedNanos())
                            + ", which is taken for an outage and left out. If clients were connected then, they reconnected too.");
        }
        profile.heartbeats().stream().map(this::describe).forEach(sentences::add);
        named(evidence::isOnAPeak)
                .ifPresent(names -> sentences.add("A timeout of " + names
                        + " sits on a peak of the gaps, where a little delay evicts a healthy client."));
        named(evidence::isTooLong)
                .ifPresent(names -> sentences.add("The trace " + TimeoutWords.lasts(profile)
                        + ", too short to judge " + names + ": record for at least " + TraceProfile.TIMEOUTS_TO_JUDGE
                        + " times the timeout."));
        String steps = "The trace's times move in steps of " + time(profile.resolutionNanos());
        named(evidence::isTooFine).ifPresent(names -> sentences.add(steps + ", too coarse to judge " + names + "."));
        if (profile.resolutionNanos() > TraceProfile.PAUSE_NANOS) {
            sentences.add(steps + ", so each gap may be out by as much, and a quick heartbeat does not show.");
        }
        if (evidence.isCut()) {
            sentences.add(evidence.cut()
                            .map(this::describe)
                            .orElse("nginx closes a connection that is idle for its keepalive_timeout, 75 s by"
                                    + " default, so this log is cut there, though its gaps do not show where.")
                    + " Clients that came back later look new, so these reconnects are on top of today's, and a longer"
                    + " timeout cannot be judged. To judge one, raise the server's timeout and record again.");
        }
        return sentences;
    }

    private String describe(Cut cut) {
        String sign = cut.closes() > 0
                ? Numbers.count(cut.closes()) + " connections close after about " + time(cut.nanos()) + " of silence"
                : "The gaps stop short at " + time(cut.nanos());
        return sign + ": the trace seems already cut by "
                + (findings.evidence().fromNginx() ? "nginx's keepalive_timeout." : "the server's present timeout.");
    }

    private String describe(Heartbeat beat) {
        return "The " + TimeoutWords.period(beat) + " heartbeat is kept by " + Numbers.count(beat.clients())
                + " of the trace's " + Messages.count(findings.profile().connections(), "client")
                + (beat.missedPings().isEmpty()
                        ? ", and shows no missed pings."
                        : ", and " + share(beat.clientsMissing(), beat.clients())
                                + " of them miss a ping at some time.");
    }

    private Optional<String> named(LongPredicate test) {
        return Optional.of(TimeoutWords.list(
                        findings.rows().stream()
                                .filter(outcome -> test.test(outcome.timeoutNanos()))
                                .map(TimeoutWords::name),
                        "or"))
                .filter(names -> !names.isEmpty());
    }
}
