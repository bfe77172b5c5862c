package dev.idlebench.harness.report.compare;

import dev.idlebench.harness.report.Estimate;
import dev.idlebench.harness.report.page.Block;
import dev.idlebench.harness.report.page.Numbers;
import dev.idlebench.harness.results.Contender.Role;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** Our strategies against the fastest peer: a table for each setting, with a column for each workload. */
final class PeerTables {
    private PeerTables() {}

    static List<Block> of(RankedResults ranked) {
        List<Ranking> raced = ranked.rankings().stream()
                .filter(ranking -> ran(ranking, CellView::isOurs) && ran(ranking, entry -> entry.is(Role.PEER)))
                .sorted(Comparator.comparingInt(ranking -> -ranking.setting().connections()))
                .toList();
        List<List<Ranking>> settings = RankedResults.split(raced, Ranking::setting);
        int most = settings.stream().mapToInt(List::size).max().orElse(0);
        List<Block> blocks = new ArrayList<>();
        List<Block> partial = new ArrayList<>();
        for (List<Ranking> groups : settings) {
            String label = groups.get(0).setting().label() + ranked.caveat();
            // With one group the verdict has said it all.
            if (groups.size() == most && raced.size() > 1) {
                blocks.addAll(List.of(new Block.Heading(3, label), table(groups)));
            } else if (groups.size() > 1) {
                partial.add(new Block.Folded(label, List.of(table(groups))));
            }
        }
        blocks.addAll(partial);
        if (!blocks.isEmpty()) {
            blocks.add(0, new Block.Heading(2, "Against the fastest peer"));
            blocks.add(
                    1,
                    new Block.Paragraph(
                            "The fastest peer's cost over ours, so above 1× ours is faster; = marks a tie. The mean is geometric, and leaves out storm, which tests pauses."));
        }
        return blocks;
    }

    private static boolean ran(Ranking ranking, Predicate<CellView> kind) {
        return ranking.entries().stream().anyMatch(kind);
    }

    static Block.Table table(List<Ranking> groups) {
        List<List<String>> rows = new ArrayList<>();
        rows.addAll(describe("fastest peer", groups, Ranking::fastestPeer));
        rows.addAll(describe("our best", groups, group -> group.fastest(CellView::isOurs)));
        rows.add(ratios("our best vs peer", groups, CellView::isOurs));
        rows.add(row(
                "its 95% interval",
                groups, group -> group.speedUp(CellView::isOurs).map(Estimate::interval), ""));
        groups.stream()
                .flatMap(group -> group.entries().stream())
                .filter(CellView::isTuned)
                .map(CellView::name)
                .distinct()
                .sorted()
                .forEach(name -> rows.add(
                        ratios(name + " vs peer", groups, entry -> entry.name().equals(name))));
        return new Block.Table(1, row("", groups, group -> Optional.of(group.workload()), "mean"), rows);
    }

    private static List<List<String>> describe(
            String who, List<Ranking> groups, Function<Ranking, Optional<CellView>> pick) {
        return List.of(
                row(who, groups, group -> pick.apply(group).map(CellView::name), ""),
                row(
                        "its ns/event",
                        groups,
                        group -> pick.apply(group).flatMap(CellView::nanos).map(Numbers::fixed),
                        ""),
                row(
                        "its p99 error",
                        groups,
                        group -> GroupTables.duration(pick.apply(group).flatMap(CellView::tailError)),
                        ""));
    }

    private static List<String> ratios(String label, List<Ranking> groups, Predicate<CellView> ours) {
        return row(
                label,
                groups,
                group -> group.speedUp(ours).map(ratio -> times(ratio.value()) + (ties(group, ours) ? " =" : "")),
                mean(groups, ours));
    }

    /** Empty unless the strategy finished every workload that counts: a mean of the rest would flatter it. */
    private static String mean(List<Ranking> groups, Predicate<CellView> ours) {
        List<Optional<Estimate>> ratios = groups.stream()
                .filter(group -> !group.workload().matches("storm(:.*)?"))
                .map(group -> group.speedUp(ours))
                .toList();
        if (ratios.isEmpty() || ratios.contains(Optional.<Estimate>empty())) {
            return "";
        }
        return times(Math.exp(
                ratios.stream().mapToDouble(ratio -> ratio.orElseThrow().log()).sum() / ratios.size()));
    }

    private static boolean ties(Ranking group, Predicate<CellView> ours) {
        return group.fastest(ours)
                .orElseThrow()
                .measured()
                .ties(group.fastestPeer().orElseThrow().measured());
    }

    private static String times(double ratio) {
        return Numbers.fixed(ratio) + "×";
    }

    private static List<String> row(
            String label, List<Ranking> groups, Function<Ranking, Optional<String>> cell, String last) {
        List<String> row = new ArrayList<>(List.of(label));
        groups.forEach(group -> row.add(cell.apply(group).orElse("")));
        row.add(last);
        return row;
    }
}
