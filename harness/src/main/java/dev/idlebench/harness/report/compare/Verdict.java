package dev.idlebench.harness.report.compare;

import static java.util.stream.Collectors.joining;

import dev.idlebench.harness.report.page.Numbers;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a group's measurements allow one to say, in a few sentences. */
record Verdict(Ranking ranking, CellView first) {
    /** The share of a core below which no choice of structure would be noticed. */
    private static final double NEGLIGIBLE = 0.01;

    private static final int MOST_NAMES = 4;

    static String of(Ranking ranking) {
        return ranking.fastest()
                .map(first -> new Verdict(ranking, first).text())
                .orElse("No strategy finished, so there is no winner.");
    }

    private String text() {
        return Stream.of(Optional.of(outcome()), againstPeers(), weight())
                .flatMap(Optional::stream)
                .collect(joining(" "));
    }

    private String outcome() {
        String cost = Numbers.fixed(first.measured().value()) + " ns an event";
        if (ranking.ranked().size() == 1) {
            return "Only " + first.name() + " was measured: " + cost + ", with " + accuracy() + ".";
        }
        if (!first.measured().hasInterval()) {
            return "One fork gives no interval, so there is no winner; " + first.name() + " measured lowest, at " + cost
                    + ", with " + accuracy() + ".";
        }
        List<CellView> tied = ranking.tiers().get(0);
        Optional<String> lead = ranking.runnerUp()
                .map(next -> speedUp(first, next) + " as fast as " + next.name()
                        + (leadIsOverPeers() ? ", the fastest peer" : ""));
        if (tied.size() == 1) {
            return first.name() + " wins at " + cost + ", " + lead.orElseThrow() + ", with " + accuracy() + ".";
        }
        return "A tie between " + names(tied) + "; the first costs " + cost
                + lead.map(text -> ", " + text).orElse("") + ", with " + accuracy() + ".";
    }

    private boolean leadIsOverPeers() {
        return first.isOurs()
                && ranking.runnerUp().isPresent()
                && ranking.runnerUp().equals(ranking.fastestPeer());
    }

    private String accuracy() {
        if (first.worstError().equals(Optional.of(0.0))) {
            return "every eviction exactly on time";
        }
        return first.tailError()
                .map(p99 -> "p99 error " + Numbers.duration((double) p99) + " and "
                        + first.earlyShare()
                                .filter(share -> share > 0)
                                .map(share -> Numbers.percent(share) + " of evictions early")
                                .orElse("no early evictions"))
                .orElse("no evictions to judge accuracy by");
    }

    private Optional<String> againstPeers() {
        return ranking.fastestPeer()
                .filter(peer -> !leadIsOverPeers())
                .flatMap(peer -> ranking.fastest(CellView::isOurs).map(ours -> against(ours, peer)));
    }

    private String against(CellView ours, CellView peer) {
        String best = ours.equals(first) ? "It " : "Our best, " + ours.name() + ", ";
        String rival = "the fastest peer, " + peer.name();
        if (ours.measured().hasInterval() && ours.measured().ties(peer.measured())) {
            return best + "ties with " + rival + ".";
        }
        return ours.measured().value() <= peer.measured().value()
                ? best + "is " + speedUp(ours, peer) + " as fast as " + rival + "."
                : best + "costs " + speedUp(peer, ours) + " as much as " + rival + ".";
    }

    private Optional<String> weight() {
        CellView slowest = ranking.entries().stream()
                .filter(entry -> entry.isRanked() || (entry.lowerBound().isPresent() && matters(entry)))
                .max(Comparator.comparing(entry -> entry.nanos().orElseThrow()))
                .orElseThrow();
        return ranking.perSecond(ranking.traffic().events())
                .map(rate -> "At " + Numbers.brief(rate, 2) + " events a second " + first.name() + " takes "
                        + share(first) + " of a core" + stakes(slowest) + ".");
    }

    private String stakes(CellView slowest) {
        if (slowest.lowerBound().isPresent()) {
            return ", and " + slowest.name() + " at least " + share(slowest);
        }
        if (slowest.equals(first)) {
            return "";
        }
        boolean allFinished =
                ranking.entries().stream().allMatch(entry -> entry.lowerBound().isEmpty());
        return " and the slowest " + (allFinished ? "" : "that finished ") + share(slowest)
                + (matters(slowest) ? "" : ": at this size the structure does not matter");
    }

    private boolean matters(CellView entry) {
        return ranking.coreShare(entry).filter(share -> share >= NEGLIGIBLE).isPresent();
    }

    private String share(CellView entry) {
        return Numbers.percent(ranking.coreShare(entry).orElseThrow());
    }

    private static String speedUp(CellView faster, CellView slower) {
        return slower.measured().over(faster.measured()).times();
    }

    private static String names(List<CellView> entries) {
        int named = Math.min(entries.size(), MOST_NAMES) - 1;
        String last = entries.size() > MOST_NAMES
                ? (entries.size() - named) + " others"
                : entries.get(named).name();
        return entries.stream().limit(named).map(CellView::name).collect(joining(", ")) + " and " + last;
    }
}
