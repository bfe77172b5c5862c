package dev.idlebench.harness.report.timeouts;

import static java.util.stream.Collectors.joining;

import dev.idlebench.harness.input.Durations;
import dev.idlebench.harness.report.page.Numbers;
import dev.idlebench.harness.results.timeouts.TimeoutStudy;
import dev.idlebench.harness.results.timeouts.TimeoutStudy.Allowance;
import dev.idlebench.harness.results.timeouts.TimeoutStudy.Outcome;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The sentences that a study of timeouts ends in. They rest only on timeouts that the trace can judge. */
record TimeoutAdvice(TimeoutStudy study) {
    /** Below this share of reconnects, saving most of them is no longer worth a mention. */
    private static final double FEW = 0.01;

    private record Step(Outcome from, Outcome to) {
        double saving() {
            return 1 - (double) to.reconnects() / (double) from.reconnects();
        }
    }

    String text() {
        if (study.profile().gaps() == 0) {
            return "No connection sends again after a silence, so the trace cannot show what a timeout costs.";
        }
        if (judged().findAny().isEmpty()) {
            return "The trace cannot judge any of these timeouts, so none is recommended.";
        }
        Optional<String> lead = tradeOff().or(() -> choice().isPresent() ? Optional.empty() : Optional.of(flat()));
        Optional<String> caveat = study.allowance()
                .filter(allowance -> study.isCut())
                .map(allowance -> "The trace lacks today's reconnects, so the total may be over the budget.");
        return Stream.of(lead, study.allowance().map(this::budget), caveat)
                .flatMap(Optional::stream)
                .collect(joining(" "));
    }

    /** What the study counts: a cut trace shows only the reconnects that a shorter timeout would add. */
    String reconnects() {
        return study.isCut() ? "added reconnects" : "reconnects";
    }

    /** The shortest timeout that keeps to the budget. */
    Optional<Outcome> choice() {
        return study.allowance().flatMap(allowance -> within(allowance).findFirst());
    }

    private Stream<Outcome> judged() {
        return study.outcomes().stream().filter(outcome -> study.canJudge(outcome.timeoutNanos()));
    }

    private Stream<Outcome> within(Allowance allowance) {
        return judged().filter(outcome -> outcome.timeoutNanos() >= allowance.shortestNanos());
    }

    private boolean isOffPeak(Outcome outcome) {
        return study.heartbeatAt(outcome.timeoutNanos()).isEmpty();
    }

    /** The timeouts worth comparing: those off the heartbeats, if there are enough. */
    private List<Outcome> candidates() {
        List<Outcome> offPeak = judged().filter(this::isOffPeak).toList();
        return offPeak.size() < 2 ? judged().toList() : offPeak;
    }

    /** Tells of the step between neighbours that saves the largest share of the reconnects. */
    private Optional<String> tradeOff() {
        List<Outcome> rows = candidates();
        return IntStream.range(1, rows.size())
                .mapToObj(row -> new Step(rows.get(row - 1), rows.get(row)))
                .filter(step -> step.to.reconnects() < step.from.reconnects())
                .max(Comparator.comparing((Step step) -> study.reconnectShare(step.from) >= FEW)
                        .thenComparing(Step::saving))
                .map(this::describe);
    }

    private String flat() {
        List<Outcome> rows = candidates();
        return name(rows.get(0)) + ": " + figures(rows.get(0)) + "."
                + (rows.size() > 1 ? " Going up to " + name(rows.get(rows.size() - 1)) + " saves none." : "");
    }

    private String describe(Step step) {
        double ratio = step.to.meanHeld() / step.from.meanHeld();
        return name(step.from) + " to " + name(step.to) + ": " + Numbers.percent(step.saving())
                + " fewer " + reconnects() + " for "
                + (ratio < 1.1 ? Numbers.percent(ratio - 1) + " more" : Numbers.brief(ratio, 2) + " times the")
                + " connections.";
    }

    private String budget(Allowance allowance) {
        String goal = reconnects() + " within " + allowance.percent().toPlainString() + "% of messages";
        long exact = roundedUp(allowance.shortestNanos());
        Optional<Outcome> choice = choice();
        if (choice.isEmpty()) {
            return study.canJudge(exact)
                    ? "None of these timeouts is shown to keep " + goal + "; " + Durations.format(exact)
                            + (study.heartbeatAt(exact).isEmpty()
                                    ? " does."
                                    : " does, but sits on a heartbeat, so go well past it.")
                    : "No timeout that this trace can judge keeps " + goal + ".";
        }
        Outcome shortest = choice.get();
        String sentence = "The shortest of these timeouts that keeps " + goal + " is " + name(shortest) + ": "
                + figures(shortest) + ".";
        if (!isOffPeak(shortest)) {
            return sentence + " It sits on a heartbeat, so prefer "
                    + within(allowance)
                            .filter(this::isOffPeak)
                            .findFirst()
                            .map(TimeoutAdvice::name)
                            .orElse("a longer one")
                    + ".";
        }
        boolean shorterWouldDo = !study.isCut()
                && study.canJudge(exact)
                && exact < shortest.timeoutNanos()
                && study.heartbeatAt(exact).isEmpty();
        return sentence + (shorterWouldDo ? " The budget is met from " + Durations.format(exact) + " on." : "");
    }

    private String figures(Outcome outcome) {
        String share = Numbers.percent(study.reconnectShare(outcome)) + " of messages";
        return (study.isCut() ? "reconnects come to " + share + " more than today" : share + " reconnect") + ", with "
                + Numbers.brief(outcome.meanHeld(), 3) + " connections held on average and "
                + Numbers.count(outcome.peakHeld()) + " at the peak";
    }

    private static long roundedUp(long nanos) {
        return BigDecimal.valueOf(nanos)
                .round(new MathContext(3, RoundingMode.UP))
                .longValue();
    }

    static String name(Outcome outcome) {
        return Durations.format(outcome.timeoutNanos());
    }
}
