package dev.idlebench.harness.report;

import dev.idlebench.harness.report.page.Block;
import dev.idlebench.harness.report.page.Block.Heading;
import dev.idlebench.harness.report.page.Block.Paragraph;
import dev.idlebench.harness.report.page.Numbers;
import dev.idlebench.harness.report.page.Page;
import dev.idlebench.harness.results.Run;
import dev.idlebench.harness.results.Traffic;
import java.util.ArrayList;
import java.util.List;

/** Lays out the report of {@code compare}: verdicts, then tables, then charts. */
final class ComparePage {
    private final Study study;
    private final Run run;
    private final Figures figures;
    private final List<Block> blocks = new ArrayList<>();

    private ComparePage(Study study) {
        this.study = study;
        run = study.results().run();
        figures = new Figures(study);
    }

    static Page page(Study study) {
        ComparePage layout = new ComparePage(study);
        layout.addVerdicts(study.headline());
        Overview.of(layout.figures, study).ifPresent(layout.blocks::add);
        if (study.isLarge() && study.headline().size() < study.rankings().size()) {
            layout.blocks.add(new Heading(2, "At every setting" + study.caveat()));
            layout.blocks.add(Tables.verdicts(study.inOrder()));
        }
        layout.blocks.addAll(PeerTables.of(study));
        study.byWorkload().forEach(layout::addWorkload);
        layout.blocks.addAll(Appendix.of(study.results()));
        return new Page("Idle eviction compared" + study.caveat(), layout.blocks);
    }

    static List<Block> terminal(Study study) {
        ComparePage layout = new ComparePage(study);
        layout.addVerdicts(study.inOrder());
        for (Ranking ranking : study.rankings()) {
            layout.blocks.add(new Heading(2, ranking.title() + study.caveat()));
            layout.blocks.addAll(Tables.cost(ranking));
            if (study.rankings().size() == 1 && !ranking.ranked().isEmpty()) {
                layout.blocks.add(Tables.counts(ranking));
            }
        }
        return layout.blocks;
    }

    private void addVerdicts(List<Ranking> tabled) {
        if (study.isLarge()) {
            blocks.add(Tables.verdicts(tabled));
        } else {
            study.rankings().forEach(ranking -> blocks.add(new Paragraph(ranking.title() + ":", Verdict.of(ranking))));
        }
        List<Paragraph> notes = study.rankings().stream()
                .flatMap(ranking ->
                        ranking.traffic().notes().stream().map(note -> new Paragraph(ranking.workload() + ":", note)))
                .distinct()
                .toList();
        if (!notes.isEmpty()) {
            blocks.add(new Block.Bullets(notes));
        }
        if (study.rankings().stream().anyMatch(ranking -> ranking.group().inObjects())) {
            blocks.add(
                    new Paragraph("In objects: each open makes a 256-byte connection object, and each event reads it."
                            + " Cost, allocation and memory include the objects; floor shows them without a timer."));
        }
        if (run.indicative()) {
            blocks.add(new Paragraph("Indicative: " + run.forks() + (run.forks() == 1 ? " fork" : " forks")
                    + " for each strategy. For figures to quote, run with --forks " + Run.FORKS_TO_PUBLISH
                    + " on a quiet machine."));
        }
    }

    private void addWorkload(List<Ranking> groups) {
        Traffic traffic = groups.get(0).traffic();
        blocks.add(new Heading(2, traffic.name()));
        blocks.add(new Paragraph(traffic.description()));
        for (Ranking ranking : groups) {
            if (study.isCharted(ranking)) {
                blocks.add(new Heading(3, ranking.setting().label() + study.caveat()));
                blocks.addAll(tables(ranking));
                blocks.addAll(new GroupCharts(figures, ranking).all());
            }
        }
        List<Block> sweeps = new SweepCharts(figures).of(groups);
        if (!sweeps.isEmpty()) {
            blocks.add(new Heading(3, traffic.name() + " across settings" + study.caveat()));
            blocks.addAll(sweeps);
        }
        List<Ranking> others =
                groups.stream().filter(ranking -> !study.isCharted(ranking)).toList();
        if (!others.isEmpty()) {
            blocks.add(new Heading(3, traffic.name() + " at other settings" + study.caveat()));
            others.forEach(
                    ranking -> blocks.add(new Block.Folded(ranking.setting().label(), tables(ranking))));
        }
    }

    private List<Block> tables(Ranking ranking) {
        List<Block> tables = new ArrayList<>();
        if (study.isLarge()) {
            tables.add(new Paragraph(Verdict.of(ranking)));
        }
        tables.addAll(Tables.cost(ranking));
        if (!ranking.ranked().isEmpty()) {
            tables.add(Tables.detail(ranking));
        }
        Traffic traffic = ranking.traffic();
        tables.add(new Paragraph(Numbers.count(traffic.events()) + " events over "
                + Numbers.duration((double) traffic.spanNanos()) + ", of which " + Numbers.count(traffic.timedEvents())
                + " were timed; typical timeout " + Numbers.duration((double) traffic.typicalTimeoutNanos())
                + "."));
        if (study.rankings().stream()
                .anyMatch(
                        other -> !other.group().jvmArgs().equals(ranking.group().jvmArgs()))) {
            tables.add(new Block.Code(String.join(" ", ranking.group().jvmArgs())));
        }
        return tables;
    }
}
