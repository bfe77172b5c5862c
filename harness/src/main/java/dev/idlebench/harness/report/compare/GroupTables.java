package dev.idlebench.harness.report.compare;

import dev.idlebench.harness.report.Estimate;
import dev.idlebench.harness.report.page.Block;
import dev.idlebench.harness.report.page.Numbers;
import dev.idlebench.harness.report.page.TableColumns;
import dev.idlebench.harness.results.Evictions;
import dev.idlebench.harness.results.compare.Pauses.Spread;
import dev.idlebench.harness.results.compare.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The tables of a group, and the one that sums up many groups. */
final class GroupTables {
    private GroupTables() {}

    /** The cost table, and under it the reason for each strategy that has no cost. */
    static List<Block> cost(Ranking ranking) {
        List<Block> blocks = new ArrayList<>();
        blocks.add(new TableColumns<CellView>()
                .text("#", ranking::rank)
                .text("strategy", CellView::name)
                .text("ns/event", GroupTables::nanos)
                .add("95% interval", entry -> entry.cost().map(Estimate::interval))
                .add(
                        "vs best",
                        entry -> ranking.fastest()
                                .flatMap(best -> entry.cost()
                                        .map(cost -> Numbers.fixed(cost.over(best.measured())
                                                        .value()) + "×")))
                .add("B/event", entry -> entry.allocated().map(GroupTables::bytes))
                .add("B/conn", entry -> entry.bytesPerConnection().map(GroupTables::bytes))
                .add("p99 error", entry -> duration(entry.tailError()))
                .add("early", entry -> entry.earlyShare().map(Numbers::percent))
                .add("longest poll", entry -> duration(entry.polls().map(Spread::longest)))
                .table(2, ranking.entries()));
        List<Block.Paragraph> reasons = ranking.entries().stream()
                .filter(entry -> entry.cell().status() != Status.OK)
                .map(entry -> new Block.Paragraph(
                        entry.name() + " (" + entry.cell().status().label() + "):",
                        Objects.requireNonNullElse(entry.cell().reason(), "no reason was recorded")))
                .toList();
        if (!reasons.isEmpty()) {
            blocks.add(new Block.Bullets(reasons));
        }
        return blocks;
    }

    /** What each strategy did, narrow enough for a terminal. */
    static Block counts(Ranking ranking) {
        return countColumns().table(1, ranking.ranked());
    }

    private static TableColumns<CellView> countColumns() {
        return new TableColumns<CellView>()
                .text("strategy", CellView::name)
                .add(
                        "evictions",
                        entry -> entry.evictions().map(Evictions::count).map(Numbers::count))
                .add(
                        "reconnects",
                        entry -> entry.evictions().map(Evictions::reconnects).map(Numbers::count));
    }

    static Block detail(Ranking ranking) {
        return countColumns()
                .add("min error", entry -> duration(entry.error(0)))
                .add("median error", entry -> duration(entry.error(50)))
                .add("max error", entry -> duration(entry.error(100)))
                .add(
                        "wake-ups/s",
                        entry -> entry.evictions()
                                .flatMap(evictions -> ranking.perSecond(evictions.wakeups()))
                                .map(rate -> Numbers.brief(rate, 3)))
                .add("p99 drain", entry -> duration(entry.drains().map(Spread::p99)))
                .add("longest drain", entry -> duration(entry.drains().map(Spread::longest)))
                .add("share of a core", entry -> ranking.coreShare(entry).map(Numbers::percent))
                .table(1, ranking.ranked());
    }

    static Block verdicts(List<Ranking> rankings) {
        return new TableColumns<Ranking>()
                .text("workload", Ranking::workload)
                .text("size", ranking -> Numbers.count(ranking.traffic().connections()))
                .text("driver", ranking -> ranking.group().driver())
                .text("tick", ranking -> ranking.setting().tick())
                .text("fastest", GroupTables::leaders)
                .add("ns/event", ranking -> ranking.fastest().map(GroupTables::nanos))
                .add(
                        "lead",
                        ranking -> ranking.runnerUp()
                                .map(next -> next.measured()
                                        .over(ranking.ranked().get(0).measured())
                                        .times()))
                .add("p99 error", ranking -> duration(ranking.fastest().flatMap(CellView::tailError)))
                .add(
                        "core",
                        ranking -> ranking.fastest().flatMap(ranking::coreShare).map(Numbers::percent))
                .table(5, rankings);
    }

    private static String leaders(Ranking ranking) {
        if (ranking.tiers().isEmpty()) {
            return "none finished";
        }
        List<CellView> tied = ranking.tiers().get(0);
        CellView first = tied.get(0);
        if (!first.measured().hasInterval()) {
            return first.name() + " (1 fork)";
        }
        return first.name() + (tied.size() == 1 ? "" : " (tie of " + tied.size() + ")");
    }

    static String nanos(CellView entry) {
        return entry.nanos()
                .map(nanos -> (entry.lowerBound().isPresent() ? "≥ " : "") + Numbers.fixed(nanos))
                .orElse(entry.cell().status().label());
    }

    static String bytes(double bytes) {
        return bytes < 0.005 ? "0" : Numbers.brief(bytes, bytes < 0.1 ? 1 : bytes < 1 ? 2 : 3);
    }

    static Optional<String> duration(Optional<Long> nanos) {
        return nanos.map(value -> Numbers.duration((double) value));
    }
}
