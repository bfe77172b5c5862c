package dev.idlebench.harness.report.compare;

import dev.idlebench.harness.report.Rerun;
import dev.idlebench.harness.report.compare.figure.FigureMaker;
import dev.idlebench.harness.report.compare.figure.GroupCharts;
import dev.idlebench.harness.report.compare.figure.OverviewChart;
import dev.idlebench.harness.report.compare.figure.SettingCharts;
import dev.idlebench.harness.report.compare.figure.SweepCharts;
import dev.idlebench.harness.report.compare.rank.RankedResults;
import dev.idlebench.harness.report.compare.rank.Ranking;
import dev.idlebench.harness.report.compare.rank.SweptGroups;
import dev.idlebench.harness.report.page.Block;
import dev.idlebench.harness.report.page.Block.Heading;
import dev.idlebench.harness.report.page.Block.Paragraph;
import dev.idlebench.harness.report.page.Numbers;
import dev.idlebench.harness.report.page.Page;
import dev.idlebench.harness.results.RunInfo;
import dev.idlebench.harness.results.TrafficSummary;
import dev.idlebench.harness.results.compare.CompareResults;
import java.util.ArrayList;
import java.util.List;

/** Lays out the report of {@code compare}: sweeps, verdicts, tables, then charts. */
final class ComparePage {
    private final RankedResults ranked;
    private final RunInfo run;
    private final FigureMaker figures;
    private final Rerun rerun;
    private final List<Block> blocks = new ArrayList<>();

    private ComparePage(RankedResults ranked) {
        this.ranked = ranked;
        run = ranked.results().run();
        figures = new FigureMaker(ranked);
        rerun = new Rerun(run, CompareResults.FILE.command());
    }

    static Page page(RankedResults ranked) {
        ComparePage layout = new ComparePage(ranked);
        ranked.sweeps().forEach(layout::addSweep);
        layout.addVerdicts();
        layout.blocks.addAll(PeerTables.of(ranked, layout::again));
        ranked.byWorkload().forEach(layout::addWorkload);
        layout.blocks.addAll(Appendix.of(ranked.results()));
        return new Page("Idle eviction compared" + ranked.caveat(), layout.blocks);
    }

    /** For the terminal. Sweeps come last there, which is what stays on the screen. */
    static List<Block> afterVerdicts(RankedResults ranked) {
        ComparePage layout = new ComparePage(ranked);
        layout.addNotes();
        for (Ranking ranking : ranked.rankings()) {
            layout.blocks.add(new Heading(2, ranking.title() + ranked.caveat()));
            layout.blocks.addAll(GroupTables.cost(ranking));
            if (ranked.rankings().size() == 1 && !ranking.measured().isEmpty()) {
                layout.blocks.add(GroupTables.counts(ranking));
            }
            layout.blocks.addAll(layout.again(List.of(ranking)));
        }
        layout.blocks.add(
                new Paragraph(
                        "The tail error is the 99th percentile of eviction time minus deadline, or the 1st if that is further from 0."));
        ranked.sweeps().forEach(layout::addSweep);
        return layout.blocks;
    }

    private void addSweep(SweptGroups sweep) {
        SweepSummary summary = new SweepSummary(sweep);
        SweepCharts charts = new SweepCharts(figures, sweep);
        blocks.add(new Heading(2, summary.title() + ranked.caveat()));
        blocks.add(summary.conclusion());
        charts.map().ifPresent(blocks::add);
        blocks.addAll(charts.lines());
        blocks.add(summary.table());
        boolean onlySweep = ranked.results().groups().stream()
                .allMatch(group -> group.sweep().equals(sweep.parameter()));
        blocks.addAll(again(sweep.groups(), onlySweep));
    }

    private void addVerdicts() {
        if (!blocks.isEmpty()) {
            blocks.add(new Heading(2, "Verdicts" + ranked.caveat()));
        }
        if (!ranked.isLarge()) {
            ranked.rankings().forEach(ranking -> blocks.add(Verdict.of(ranking)));
            addNotes();
            return;
        }
        List<Ranking> opening = ranked.headline().isEmpty() ? ranked.inOrder() : ranked.headline();
        addVerdictTable(opening);
        addNotes();
        OverviewChart.of(figures, ranked).ifPresent(blocks::add);
        if (opening.size() < ranked.rankings().size()) {
            blocks.add(new Heading(2, "At every setting" + ranked.caveat()));
            addVerdictTable(ranked.inOrder());
        }
    }

    private void addVerdictTable(List<Ranking> groups) {
        blocks.add(GroupTables.verdicts(groups));
        blocks.addAll(again(groups, groups.size() == ranked.rankings().size()));
    }

    private List<Block> again(List<Ranking> groups) {
        return again(groups, false);
    }

    /** The command that measures these groups again, which for the {@code whole} run is its own. */
    private List<Block> again(List<Ranking> groups, boolean whole) {
        List<Block> commands = rerun.of(
                groups.stream().map(ranking -> ranking.group().options()).toList());
        return whole && !commands.isEmpty() ? List.of(rerun.whole()) : commands;
    }

    private void addNotes() {
        List<Paragraph> notes = ranked.rankings().stream()
                .flatMap(ranking ->
                        ranking.traffic().notes().stream().map(note -> new Paragraph(ranking.workload() + ":", note)))
                .distinct()
                .toList();
        if (!notes.isEmpty()) {
            blocks.add(new Block.Bullets(notes));
        }
        if (ranked.rankings().stream().anyMatch(ranking -> ranking.group().inObjects())) {
            blocks.add(
                    new Paragraph("In objects: each open makes a 256-byte connection object, and each event reads it."
                            + " Cost, allocation and memory include the objects; floor shows them without a timer."));
        }
        if (run.indicative()) {
            blocks.add(new Paragraph("Indicative: " + run.forks() + (run.forks() == 1 ? " fork" : " forks")
                    + " for each strategy. For figures to quote, run with --forks " + RunInfo.FORKS_TO_PUBLISH
                    + " on a quiet machine."));
        }
    }

    private void addWorkload(List<Ranking> groups) {
        Ranking first = groups.get(0);
        blocks.add(new Heading(2, first.subject()));
        if (first.sweptValue().isEmpty()) {
            blocks.add(new Paragraph(first.traffic().description()));
        }
        for (Ranking ranking : groups) {
            if (ranked.isCharted(ranking)) {
                blocks.add(new Heading(3, label(ranking) + ranked.caveat()));
                blocks.addAll(tables(ranking));
                blocks.addAll(new GroupCharts(figures, ranking).all());
            }
        }
        List<Block> across = first.sweptValue().isEmpty() ? new SettingCharts(figures).of(groups) : List.of();
        if (!across.isEmpty()) {
            blocks.add(new Heading(3, first.subject() + " across settings" + ranked.caveat()));
            blocks.addAll(across);
        }
        List<Ranking> others =
                groups.stream().filter(ranking -> !ranked.isCharted(ranking)).toList();
        if (!others.isEmpty()) {
            blocks.add(new Heading(3, first.subject() + " at other settings" + ranked.caveat()));
            others.forEach(ranking -> blocks.add(new Block.Folded(label(ranking), tables(ranking))));
        }
    }

    private static String label(Ranking ranking) {
        return ranking.sweptValue().isPresent()
                ? ranking.title()
                : ranking.setting().label();
    }

    private List<Block> tables(Ranking ranking) {
        List<Block> tables = new ArrayList<>();
        if (ranked.isLarge()) {
            tables.add(Verdict.of(ranking));
        }
        if (ranking.sweptValue().isPresent()) {
            tables.add(new Paragraph(ranking.traffic().description()));
        }
        tables.addAll(GroupTables.cost(ranking));
        if (!ranking.measured().isEmpty()) {
            tables.add(GroupTables.detail(ranking));
        }
        tables.addAll(again(List.of(ranking)));
        TrafficSummary traffic = ranking.traffic();
        tables.add(new Paragraph(Numbers.count(traffic.events()) + " events over "
                + Numbers.duration((double) traffic.spanNanos()) + ", of which " + Numbers.count(traffic.timedEvents())
                + " were timed; typical timeout " + ranking.timeout()
                + "."));
        if (ranked.rankings().stream()
                .anyMatch(
                        other -> !other.group().jvmArgs().equals(ranking.group().jvmArgs()))) {
            tables.add(new Paragraph(
                    "JVM flags: " + String.join(" ", ranking.group().jvmArgs())));
        }
        return tables;
    }
}
