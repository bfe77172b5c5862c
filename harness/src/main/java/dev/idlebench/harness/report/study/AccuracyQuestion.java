package dev.idlebench.harness.report.study;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.idlebench.harness.report.Estimate;
import dev.idlebench.harness.report.compare.GroupQuestions;
import dev.idlebench.harness.report.compare.figure.FigureMaker;
import dev.idlebench.harness.report.compare.figure.SettingCharts;
import dev.idlebench.harness.report.compare.rank.CellView;
import dev.idlebench.harness.report.compare.rank.Ranking;
import dev.idlebench.harness.report.page.Block;
import dev.idlebench.harness.report.page.Block.Paragraph;
import dev.idlebench.harness.report.page.Numbers;
import dev.idlebench.harness.report.page.Section;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What accuracy costs: the frontier of cost against error. */
final class AccuracyQuestion {
    private AccuracyQuestion() {}

    /** {@code everyone} ran all the strategies at one tick. */
    static Section section(Part part, Part everyone) {
        List<CellView> byAccuracy = part.groups().stream()
                .flatMap(group -> group.ranked().stream())
                .filter(cell -> cell.worstError().isPresent())
                .sorted(Comparator.comparing((CellView cell) -> Math.abs(error(cell)))
                        .thenComparing(cell -> cell.measured().value()))
                .toList();
        List<CellView> frontier = new ArrayList<>();
        for (CellView cell : byAccuracy) {
            if (frontier.stream().allMatch(finer -> beats(cell, finer))) {
                frontier.add(cell);
            }
        }
        Ranking first = part.first();
        String finding = frontier.stream()
                .map(cell -> (error(cell) == 0
                                ? "exact evictions cost "
                                : "those within " + Numbers.duration(Math.abs(error(cell))) + " cost ")
                        + cell.costText() + " ns an event with " + cell.name())
                .collect(joining(
                        "; ",
                        "On " + first.workload() + " at " + first.setting().size() + ", ",
                        "."));
        Ranking all = everyone.plain().stream()
                .filter(group -> group.workload().equals(first.workload()))
                .findFirst()
                .orElse(first);
        return new Section(
                "How accurate is each?",
                new SettingCharts(new FigureMaker(part.ranked())).accuracy(part.groups()),
                new Paragraph(
                        finding,
                        "That is the frontier: each step is cheaper, beyond the noise, than all that are more accurate."
                                + " The error of wheel-linux follows the timeout and not the tick, so a finer tick can make it later."
                                + " The worst error of every strategy at a "
                                + all.setting().tick() + " tick:"),
                List.of(errors(all), part.command()));
    }

    private static Block errors(Ranking group) {
        Map<Double, List<String>> alike = group.measured().stream()
                .filter(cell -> cell.worstError().isPresent())
                .collect(groupingBy(AccuracyQuestion::error, TreeMap::new, mapping(CellView::name, toList())));
        return new Block.Bullets(alike.entrySet().stream()
                .map(error -> new Paragraph(
                        (error.getKey() == 0 ? "exact" : GroupQuestions.signed(error.getKey())) + ":",
                        error.getValue().stream().sorted().collect(joining(", "))))
                .toList());
    }

    /** The worst error to two digits, so that all of one tick count as equal. */
    private static double error(CellView cell) {
        return BigDecimal.valueOf(cell.worstError().orElseThrow())
                .round(new MathContext(2))
                .doubleValue();
    }

    private static boolean beats(CellView cell, CellView rival) {
        Estimate ratio = cell.measured().over(rival.measured());
        return ratio.value() < 1 && Lead.isDecided(ratio);
    }
}
