package dev.idlebench.harness.report.compare;

import dev.idlebench.harness.report.page.Block;
import dev.idlebench.harness.report.page.Block.Heading;
import dev.idlebench.harness.report.page.Block.Paragraph;
import dev.idlebench.harness.report.page.Numbers;
import dev.idlebench.harness.report.page.Page;
import dev.idlebench.harness.results.RunInfo;
import dev.idlebench.harness.results.TrafficSummary;
import java.util.ArrayList;
import java.util.List;

/** Lays out the report of {@code compare}: verdicts, then tables, then charts. */
final class ComparePage {
    private final RankedResults ranked;
    private final RunInfo run;
    private final FigureMaker figures;
    private final List<Block> blocks = new ArrayList<>();

    private ComparePage(RankedResults ranked) {
        this.ranked = ranked;
        run = ranked.results().run();
        figures = new FigureMaker(ranked);
    }

    static Page page(RankedResults ranked) {
        ComparePage layout = new ComparePage(ranked);
        layout.addVerdicts(ranked.headline());
        OverviewChart.of(layout.figures, ranked).ifPresent(layout.blocks::add);
        if (ranked.isLarge() && ranked.headline().size() < ranked.rankings().size()) {
            layout.blocks.add(new Heading(2, "At every setting" + ranked.caveat()));
            layout.blocks.add(GroupTables.verdicts(ranked.inOrder()));
        }
        layout.blocks.addAll(PeerTables.of(ranked));
        ranked.byWorkload().forEach(layout::addWorkload);
        layout.blocks.addAll(Appendix.of(ranked.results()));
        return new Page("Idle eviction compared" + ranked.caveat(), layout.blocks);
    }

    static List<Block> terminal(RankedResults ranked) {
        ComparePage layout = new ComparePage(ranked);
        layout.addVerdicts(ranked.inOrder());
        for (Ranking ranking : ranked.rankings()) {
            layout.blocks.add(new Heading(2, ranking.title() + ranked.caveat()));
            layout.blocks.addAll(GroupTables.cost(ranking));
            if (ranked.rankings().size() == 1 && !ranking.ranked().isEmpty()) {
                layout.blocks.add(GroupTables.counts(ranking));
            }
        }
        return layout.blocks;
    }

    private void addVerdicts(List<Ranking> tabled) {
        if (ranked.isLarge()) {
            blocks.add(GroupTables.verdicts(tabled));
        } else {
            ranked.rankings().forEach(ranking -> blocks.add(new Paragraph(ranking.title() + ":", Verdict.of(ranking))));
        }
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
        TrafficSummary traffic = groups.get(0).traffic();
        blocks.add(new Heading(2, traffic.name()));
        blocks.add(new Paragraph(traffic.description()));
        for (Ranking ranking : groups) {
            if (ranked.isCharted(ranking)) {
                blocks.add(new Heading(3, ranking.setting().label() + ranked.caveat()));
                blocks.addAll(tables(ranking));
                blocks.addAll(new GroupCharts(figures, ranking).all());
            }
        }
        List<Block> sweeps = new SweepCharts(figures).of(groups);
        if (!sweeps.isEmpty()) {
            blocks.add(new Heading(3, traffic.name() + " across settings" + ranked.caveat()));
            blocks.addAll(sweeps);
        }
        List<Ranking> others =
                groups.stream().filter(ranking -> !ranked.isCharted(ranking)).toList();
        if (!others.isEmpty()) {
            blocks.add(new Heading(3, traffic.name() + " at other settings" + ranked.caveat()));
            others.forEach(
                    ranking -> blocks.add(new Block.Folded(ranking.setting().label(), tables(ranking))));
        }
    }

    private List<Block> tables(Ranking ranking) {
        List<Block> tables = new ArrayList<>();
        if (ranked.isLarge()) {
            tables.add(new Paragraph(Verdict.of(ranking)));
        }
        tables.addAll(GroupTables.cost(ranking));
        if (!ranking.ranked().isEmpty()) {
            tables.add(GroupTables.detail(ranking));
        }
        TrafficSummary traffic = ranking.traffic();
        tables.add(new Paragraph(Numbers.count(traffic.events()) + " events over "
                + Numbers.duration((double) traffic.spanNanos()) + ", of which " + Numbers.count(traffic.timedEvents())
                + " were timed; typical timeout " + Numbers.duration((double) traffic.typicalTimeoutNanos())
                + "."));
        if (ranked.rankings().stream()
                .anyMatch(
                        other -> !other.group().jvmArgs().equals(ranking.group().jvmArgs()))) {
            tables.add(new Block.Code(String.join(" ", ranking.group().jvmArgs())));
        }
        return tables;
    }
}
