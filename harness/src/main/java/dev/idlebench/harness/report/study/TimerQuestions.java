package dev.idlebench.harness.report.study;

import static java.util.stream.Collectors.joining;

import dev.idlebench.harness.input.Durations;
import dev.idlebench.harness.report.Estimate;
import dev.idlebench.harness.report.chart.TileChart.Side;
import dev.idlebench.harness.report.compare.GroupQuestions;
import dev.idlebench.harness.report.compare.SweepSummary;
import dev.idlebench.harness.report.compare.figure.FigureMaker;
import dev.idlebench.harness.report.compare.figure.GroupCharts;
import dev.idlebench.harness.report.compare.figure.SettingCharts;
import dev.idlebench.harness.report.compare.figure.SweepCharts;
import dev.idlebench.harness.report.compare.rank.CellView;
import dev.idlebench.harness.report.compare.rank.Ranking;
import dev.idlebench.harness.report.compare.rank.SweptGroups;
import dev.idlebench.harness.report.page.Block;
import dev.idlebench.harness.report.page.Block.Paragraph;
import dev.idlebench.harness.report.page.Numbers;
import dev.idlebench.harness.report.page.Section;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The questions that each have a run of their own, on bare ids. */
final class TimerQuestions {
    private record Choice(CellView cell, String tick) {
        double error() {
            return Math.abs(cell.worstError().orElseThrow());
        }
    }

    private TimerQuestions() {}

    static Section accuracy(Part part) {
        List<Choice> choices = part.groups().stream()
                .flatMap(group -> group.ranked().stream()
                        .map(cell -> new Choice(cell, group.setting().tick())))
                .filter(choice -> choice.cell.worstError().isPresent())
                .sorted(Comparator.comparing((Choice choice) -> Double.parseDouble(
                                Numbers.brief(choice.error(), 2).replace(",", "")))
                        .thenComparing(choice -> choice.cell.measured().value()))
                .toList();
        List<Choice> frontier = new ArrayList<>();
        for (Choice choice : choices) {
            if (frontier.stream().allMatch(finer -> beats(choice.cell, finer.cell))) {
                frontier.add(choice);
            }
        }
        Ranking first = part.first();
        String finding = frontier.stream()
                .map(choice -> choice.cell.name()
                        + (choice.error() == 0
                                ? ", exact,"
                                : " at a " + choice.tick + " tick, within " + Numbers.duration(choice.error()) + ",")
                        + " for " + choice.cell.costText() + " ns")
                .collect(joining(
                        "; then ",
                        "On " + first.workload() + " at " + first.setting().size()
                                + ", the best trades of error for cost are ",
                        "."));
        String errors = part.groups().get(part.groups().size() / 2).measured().stream()
                .filter(cell -> cell.worstError().isPresent())
                .map(cell -> cell.name() + " "
                        + GroupQuestions.signed(cell.worstError().orElseThrow()))
                .collect(joining(", "));
        return new Section(
                "How accurate is each?",
                new SettingCharts(new FigureMaker(part.ranked())).accuracy(part.groups()),
                new Paragraph(
                        finding,
                        "Each of those is cheaper, beyond the noise, than all that are more accurate. The worst errors at a "
                                + part.groups()
                                        .get(part.groups().size() / 2)
                                        .setting()
                                        .tick() + " tick: " + errors + "."),
                List.of(part.command()));
    }

    private static boolean beats(CellView cell, CellView rival) {
        Estimate ratio = cell.measured().over(rival.measured());
        return ratio.value() < 1 && Lead.isDecided(ratio);
    }

    /** Of a sweep of the time between messages. */
    static Section map(Part part) {
        SweptGroups sweep = part.ranked().sweeps().get(0);
        double timeout = (double) part.first().traffic().typicalTimeoutNanos();
        List<String> messages = sweep.values().stream()
                .map(period -> Numbers.brief(timeout / (double) Durations.parse(period), 3))
                .toList();
        SweepSummary summary = new SweepSummary(sweep);
        return new Section(
                "Which wins where?",
                new SweepCharts(new FigureMaker(part.ranked()), sweep).map(new Side("messages in a timeout", messages)),
                new Paragraph(
                        "Over the number of connections and the messages in a timeout, " + summary.tally() + ".",
                        "A lazy structure moves a connection about once a timeout and an eager one at every message, so more messages favour the lazy. These ran: "
                                + part.first().measured().stream()
                                        .map(CellView::name)
                                        .sorted()
                                        .collect(joining(", ")) + "."),
                List.of(part.command(), new Block.Folded("The winners as a table", List.of(summary.table()))));
    }

    static Section pauses(Part part) {
        Ranking group = part.first();
        String subject = group.workload() + " at " + group.setting().size();
        GroupQuestions questions =
                new GroupQuestions(group, subject, new GroupCharts(new FigureMaker(part.ranked()), group), List.of());
        List<Section> both = Stream.of(questions.pauses(), questions.memory())
                .flatMap(Optional::stream)
                .toList();
        List<Block> below = new ArrayList<>(List.of(part.command()));
        both.stream()
                .skip(1)
                .forEach(memory -> below.add(new Block.Folded(
                        memory.question(), memory.chart().stream().toList())));
        return new Section(
                "What of pauses and memory?",
                both.stream().findFirst().flatMap(Section::chart),
                new Paragraph(
                        both.stream().map(section -> section.answer().lead()).collect(joining(" ")),
                        "In a storm every connection falls silent within a second. "
                                + both.stream()
                                        .map(section -> section.answer().text())
                                        .collect(joining(" "))),
                below);
    }
}
