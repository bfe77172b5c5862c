package dev.idlebench.harness.report.timeouts;

import static dev.idlebench.harness.report.timeouts.TimeoutWords.amount;
import static dev.idlebench.harness.report.timeouts.TimeoutWords.list;
import static dev.idlebench.harness.report.timeouts.TimeoutWords.name;
import static dev.idlebench.harness.report.timeouts.TimeoutWords.period;
import static dev.idlebench.harness.report.timeouts.TimeoutWords.share;
import static dev.idlebench.harness.report.timeouts.TimeoutWords.time;

import dev.idlebench.harness.input.Durations;
import dev.idlebench.harness.input.Messages;
import dev.idlebench.harness.report.page.Block.Paragraph;
import dev.idlebench.harness.report.page.Numbers;
import dev.idlebench.harness.results.timeouts.Evidence;
import dev.idlebench.harness.results.timeouts.Findings;
import dev.idlebench.harness.results.timeouts.Heartbeat;
import dev.idlebench.harness.results.timeouts.Outcome;
import dev.idlebench.harness.results.timeouts.Recommendation;
import dev.idlebench.harness.results.timeouts.Recommendation.Evicted;
import dev.idlebench.harness.results.timeouts.Recommendation.Reason;
import dev.idlebench.harness.results.timeouts.TimeoutStudy;
import dev.idlebench.harness.results.timeouts.TimeoutStudy.Balancer;
import dev.idlebench.harness.results.timeouts.TraceProfile;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The answer that a study of timeouts opens with: what to set, why, what it costs and whom it hurts. */
final class TimeoutAdvice {
    /** A larger ratio says only that the recommended timeout has next to no reconnects. */
    private static final int TELLING_RATIO = 10;

    private final TimeoutStudy study;
    private final Findings findings;
    private final Evidence evidence;
    private final TraceProfile profile;
    private final Recommendation recommendation;

    TimeoutAdvice(TimeoutStudy study, Findings findings) {
        this.study = study;
        this.findings = findings;
        evidence = findings.evidence();
        profile = findings.profile();
        recommendation = findings.recommendation();
    }

    List<Paragraph> paragraphs() {
        List<String> sentences = new ArrayList<>();
        recommendation.outcome().ifPresent(chosen -> sentences.add(figures(chosen)));
        sentences.addAll(victims());
        if (recommendation.outcome().isEmpty()) {
            sentences.add(wayOut());
        } else if (study.budget().isPresent() && evidence.isCut()) {
            sentences.add("The trace lacks today's reconnects, so the total may be over the budget.");
        }
        return Stream.concat(
                        Stream.of(new Paragraph(firstSentence(), String.join(" ", sentences))),
                        study.balancer().map(this::balancer).map(Paragraph::new).stream())
                .toList();
    }

    private String firstSentence() {
        return recommendation
                .outcome()
                .map(chosen -> (recommendation.reason() == Reason.CUT
                                ? "Keep today's idle timeout of about "
                                : "Set the idle timeout to ")
                        + name(chosen) + ": " + why(chosen.timeoutNanos()) + ".")
                .orElseGet(
                        () -> "The trace cannot tell which timeout to set: " + why(recommendation.neededNanos()) + ".");
    }

    private String why(long timeout) {
        return switch (recommendation.reason()) {
            case HEARTBEATS -> "it " + cleared(timeout).orElse("clears each heartbeat");
            case PAUSES ->
                cleared(timeout)
                        .map(beats -> "it " + beats + ", and outlasts 9 in 10 of the other clients' pauses")
                        .orElse("it outlasts 9 in 10 of the clients' pauses");
            case BUDGET ->
                "it is the shortest candidate that keeps " + budget()
                        + (skipsAPeak(timeout) ? " without sitting on a heartbeat" : "");
            case BALANCER ->
                "it outlasts the load balancer's "
                        + (study.balancer().orElseThrow().sign().isPresent() ? "assumed " : "")
                        + Durations.readable(study.balancer().orElseThrow().timeoutNanos())
                        + (study.budget().isPresent()
                                ? ", and keeps " + budget()
                                : cleared(timeout)
                                        .map(beats -> ", and " + beats)
                                        .orElse(""));
            case CUT -> "the clients' silences run up to the server's present timeout, which hides any longer ones";
            case TOO_SHORT ->
                "it " + TimeoutWords.lasts(profile) + ", too short to judge the " + Durations.readable(timeout)
                        + " that " + (study.budget().isPresent() ? "the budget" : "its traffic") + " seems to need";
            case FEW_PAUSES ->
                profile.gaps() == 0
                        ? "no connection sends again after a silence"
                        : "it has no heartbeat, and "
                                + (profile.pauses() == 0
                                        ? "no pauses"
                                        : "only " + Messages.count(profile.pauses(), "pause"))
                                + " of over a second between messages";
        };
    }

    private boolean skipsAPeak(long chosen) {
        return findings.outcomes().stream()
                .map(Outcome::timeoutNanos)
                .anyMatch(
                        other -> recommendation.neededNanos() <= other && other < chosen && evidence.isOnAPeak(other));
    }

    private String wayOut() {
        return switch (recommendation.reason()) {
            case TOO_SHORT ->
                "Record for more than "
                        + time((long) (TraceProfile.TIMEOUTS_TO_JUDGE * (double) recommendation.neededNanos()))
                        + ", and better for much longer: a short trace hides the long gaps.";
            case CUT -> "Raise the server's timeout and record again.";
            default -> "Record for longer, in a form that follows a client from one message to the next.";
        };
    }

    private String budget() {
        return TimeoutWords.reconnect(evidence) + "s within "
                + study.budget().orElseThrow().toPlainString() + "% of messages";
    }

    /** A rare heartbeat is a reason only if it decided the timeout. */
    private Optional<String> cleared(long timeout) {
        List<Heartbeat> beats = profile.heartbeats().stream()
                .filter(beat -> !beat.isEvictedBy(timeout))
                .filter(beat -> profile.isCommon(beat) || beat.clearedAtNanos() == recommendation.neededNanos())
                .toList();
        List<Heartbeat> forgiven = beats.stream()
                .filter(beat -> beat.missedPings().isPresent() && !beat.losesMissedPingsTo(timeout))
                .toList();
        if (beats.isEmpty()) {
            return Optional.empty();
        }
        String clears = "clears " + TimeoutWords.heartbeats(beats)
                + (beats.stream().anyMatch(profile::isCommon)
                        ? ""
                        : " of "
                                + Messages.count(
                                        beats.stream()
                                                .mapToLong(Heartbeat::clients)
                                                .sum(),
                                        "client"));
        if (forgiven.isEmpty()) {
            return Optional.of(clears);
        }
        return Optional.of(clears + ", even with one missed ping"
                + (forgiven.size() == beats.size()
                        ? ""
                        : " at " + list(forgiven.stream().map(TimeoutWords::period), "and")));
    }

    private String figures(Outcome chosen) {
        String held = (study.connections().isPresent() ? "At the size asked for, it holds " : "It holds ")
                + amount(study.scale() * chosen.meanHeld(), "connection") + " on average and "
                + TimeoutWords.count(study, chosen.peakHeld()) + " at the peak";
        if (chosen.reconnects() == 0) {
            return held + ", and no client reconnects" + (evidence.isCut() ? " more than today." : ".");
        }
        return held + ", and " + (evidence.isCut() ? "adds " : "causes ")
                + amount(study.scale() * findings.reconnectsASecond(chosen), "reconnect") + " a second"
                + (evidence.isCut() ? " to today's: " : ": ") + Numbers.percent(findings.messageShare(chosen))
                + " of messages reconnect, and " + Numbers.percent(findings.clientShare(chosen))
                + " of clients do at least once in " + time(profile.recordedNanos()) + ".";
    }

    /** A sentence for each heartbeat whose healthy clients the recommended timeout evicts. */
    List<String> victims() {
        return recommendation.evicted().stream().map(this::describe).toList();
    }

    private String describe(Evicted evicted) {
        Heartbeat beat = evicted.heartbeat();
        long timeout = recommendation.outcome().orElseThrow().timeoutNanos();
        String clients = "the clients with the " + period(beat) + " heartbeat";
        String cost = share(evicted.reconnects(), beat.messages()) + " of their messages reconnect";
        if (beat.isEvictedBy(timeout)) {
            return "It evicts " + clients + " (" + share(beat.clients(), profile.connections()) + " of all), so " + cost
                    + "; " + remedy(beat);
        }
        return beat.losesMissedPingsTo(timeout)
                ? "It drops " + share(beat.clientsMissing(), beat.clients()) + " of " + clients
                        + " for one missed ping; " + remedy(beat)
                : "It drops " + share(evicted.clients(), beat.clients()) + " of " + clients
                        + " when they fall silent for longer, typically " + time(evicted.gapNanos()) + ", so " + cost
                        + ".";
    }

    private String remedy(Heartbeat beat) {
        double held = recommendation.outcome().orElseThrow().meanHeld();
        return Durations.readable(beat.clearedAtNanos()) + " would keep them"
                + findings.outcomes().stream()
                        .filter(outcome -> outcome.timeoutNanos() == beat.clearedAtNanos())
                        .map(outcome -> ", for " + TimeoutWords.change(held, outcome.meanHeld(), "connections"))
                        .findFirst()
                        .orElse("")
                + ".";
    }

    private String balancer(Balancer balancer) {
        String theirs = Durations.readable(balancer.timeoutNanos());
        String text = "A server's timeout must outlast its load balancer's, or requests race the close and get 502s.";
        if (balancer.sign().isPresent()) {
            text = balancer.sign().get()
                    + ", so a load balancer seems to be in front. " + text
                    + " This advice assumes that the balancer's is "
                    + theirs + "; give the real one, or none, with --balancer-timeout.";
        }
        if (recommendation.outcome().isEmpty()) {
            return text + " So set at least " + Durations.readable(balancer.outlastedAt()) + ".";
        }
        long timeout = recommendation.outcome().get().timeoutNanos();
        if (timeout <= balancer.outlastedAt() || recommendation.reason() == Reason.BALANCER) {
            return text;
        }
        List<Heartbeat> lost = profile.heartbeats().stream()
                .filter(beat -> beat.isEvictedBy(balancer.timeoutNanos()))
                .toList();
        return text + " At " + theirs + " the balancer closes idle connections first"
                + (lost.isEmpty() ? "" : ", which evicts the clients with " + TimeoutWords.heartbeats(lost))
                + ": to get these figures, also raise its timeout to "
                + Durations.readable(timeout - Balancer.MARGIN_NANOS) + ".";
    }

    /** What the nearest sound timeouts on either side would change, and how short one could be. */
    Optional<String> alternatives() {
        return recommendation
                .outcome()
                .map(chosen -> {
                    TimeoutWarnings warnings = new TimeoutWarnings(study, findings);
                    List<Outcome> sound = findings.outcomes().stream()
                            .filter(outcome -> warnings.remark(outcome).isEmpty())
                            .toList();
                    Optional<Outcome> shorter = sound.stream()
                            .filter(outcome -> outcome.timeoutNanos() < chosen.timeoutNanos())
                            .reduce((first, second) -> second);
                    Optional<Outcome> longer = sound.stream()
                            .filter(outcome -> outcome.timeoutNanos() > chosen.timeoutNanos())
                            .findFirst();
                    Stream<String> steps =
                            Stream.concat(shorter.stream(), longer.stream()).map(other -> step(chosen, other));
                    return String.join(
                            " ", Stream.concat(steps, leeway(chosen).stream()).toList());
                })
                .filter(text -> !text.isEmpty());
    }

    private String step(Outcome chosen, Outcome other) {
        String counted = TimeoutWords.reconnect(evidence);
        String reconnects = other.reconnects() > TELLING_RATIO * chosen.reconnects()
                ? amount(study.scale() * findings.reconnectsASecond(other), counted) + " a second"
                : TimeoutWords.change((double) chosen.reconnects(), (double) other.reconnects(), counted + "s");
        return name(other) + " would mean " + reconnects + " and "
                + TimeoutWords.change(chosen.meanHeld(), other.meanHeld(), "connections") + ".";
    }

    private Optional<String> leeway(Outcome chosen) {
        long exact = BigDecimal.valueOf(recommendation.neededNanos())
                .round(new MathContext(3, RoundingMode.UP))
                .longValue();
        boolean shorterWouldDo = !evidence.isCut()
                && exact < chosen.timeoutNanos()
                && evidence.canJudge(exact)
                && !evidence.isOnAPeak(exact);
        return Optional.of(
                        recommendation.reason() == Reason.BUDGET
                                ? "The budget is met from " + Durations.readable(exact) + " on."
                                : "Even " + Durations.readable(exact) + " would do: " + why(exact) + ".")
                .filter(sentence -> shorterWouldDo);
    }
}
