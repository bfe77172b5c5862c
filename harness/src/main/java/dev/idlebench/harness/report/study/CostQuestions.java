package dev.idlebench.harness.report.study;

import static java.util.stream.Collectors.joining;

import dev.idlebench.harness.input.Messages;
import dev.idlebench.harness.report.Estimate;
import dev.idlebench.harness.report.OwnStrategies;
import dev.idlebench.harness.report.chart.Axis;
import dev.idlebench.harness.report.chart.Look;
import dev.idlebench.harness.report.chart.Mark;
import dev.idlebench.harness.report.chart.RowChart;
import dev.idlebench.harness.report.chart.RowChart.Panel;
import dev.idlebench.harness.report.chart.RowChart.Row;
import dev.idlebench.harness.report.chart.Symbol;
import dev.idlebench.harness.report.chart.Title;
import dev.idlebench.harness.report.compare.SweepSummary;
import dev.idlebench.harness.report.compare.figure.FigureMaker;
import dev.idlebench.harness.report.compare.figure.GroupCharts;
import dev.idlebench.harness.report.compare.rank.CellView;
import dev.idlebench.harness.report.compare.rank.Ranking;
import dev.idlebench.harness.report.page.Block;
import dev.idlebench.harness.report.page.Block.Paragraph;
import dev.idlebench.harness.report.page.Numbers;
import dev.idlebench.harness.report.page.Section;
import dev.idlebench.harness.results.Contender;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;

/** What the run of every strategy on every workload answers. */
record CostQuestions(Part part) {
    static final String WHEEL = "wheel-bucket";
    static final String PEER = "agrona";

    private static final List<String> FAMILIES =
            List.of("ring of buckets", "hierarchical wheel", "heap", "sorted list");

    /** The four families on the first workload, for a reader who knows none of the names. */
    Block families() {
        Ranking group = part.first();
        FigureMaker figures = new FigureMaker(part.ranked());
        List<String> names = new ArrayList<>();
        List<Row> costs = new ArrayList<>();
        List<Row> errors = new ArrayList<>();
        for (int family = 0; family < FAMILIES.size(); family++) {
            for (String kind : List.of("classic", "tuned")) {
                String name = OwnStrategies.FAMILIES.get(family) + (kind.equals("tuned") ? "" : "-classic");
                for (CellView cell : Part.cell(group, name)
                        .filter(found -> found.worstError().isPresent())
                        .stream()
                        .toList()) {
                    names.add(FAMILIES.get(family) + ", " + kind);
                    costs.add(new Row(figures.cost(cell), cell.costText()));
                    errors.add(error(cell, figures.look(cell)));
                }
            }
        }
        Axis cost = Axis.log("ns for each event (log scale)", costs.stream().flatMapToDouble(Row::values));
        Axis error = Axis.linear("ms from the deadline", errors.stream().flatMapToDouble(Row::values));
        Title title = figures.title(
                "Four ways to close silent connections: what each costs, and how punctual it is",
                group.workload() + " traffic, " + group.setting().size() + ", " + group.timeout() + " timeout, "
                        + group.setting().tick() + " tick");
        return new Block.Figure(
                "charts/families",
                "Classic is a structure as the literature gives it, and tuned is the same made fast. An event is an open, a message or a close. The bars span every eviction.",
                new RowChart(
                        title,
                        names,
                        List.of(
                                new Panel("Cost: left is better", cost, "ns", costs, false),
                                new Panel("", error, "", errors, true)),
                        List.of()));
    }

    private static Row error(CellView cell, Look look) {
        double least = cell.error(0).orElseThrow() / 1e6;
        double most = cell.error(100).orElseThrow() / 1e6;
        return least == most
                ? new Row(List.of(Mark.dot(look, most)), "exact")
                : new Row(List.of(Mark.box(look, least, most)), "");
    }

    Section cost() {
        List<Ranking> groups = part.plain();
        List<String> names = groups.get(0).entries().stream()
                .map(CellView::name)
                .sorted(Comparator.comparing(
                        name -> Part.cost(groups, name).map(Estimate::value).orElse(Double.MAX_VALUE)))
                .toList();
        String finding = names.stream()
                .filter(name -> Part.cost(groups, name).isPresent())
                .findFirst()
                .map(best -> "On bare ids at " + part.first().setting().size() + ", " + best + " costs least over "
                        + Messages.count(groups.size(), "workload") + ": "
                        + Numbers.fixed(Part.cost(groups, best).orElseThrow().value())
                        + " ns an event, and " + new Lead("", Part.leadOverPeers(groups, best)).times() + " as fast as "
                        + Part.fastestPeers(groups) + ".")
                .orElse("No strategy finished every workload.");
        String tuning = OwnStrategies.FAMILIES.stream()
                .map(family -> family + " " + tuning(groups, family))
                .collect(joining("; ", "Tuned over classic: ", "."));
        List<Block> below = new ArrayList<>(List.of(part.command()));
        FigureMaker figures = new FigureMaker(part.ranked());
        groups.forEach(group -> new GroupCharts(figures, group)
                .cost()
                .ifPresent(chart -> below.add(new Block.Folded("On " + group.workload(), List.of(chart)))));
        return new Section(
                "What does each structure cost, classic and tuned, beside the peers?",
                Optional.of(chart(groups, names, figures)),
                new Paragraph(
                        finding,
                        "By workload, " + SweepSummary.tally(groups, "workload") + ". " + tuning
                                + " Bare ids time the structure alone; a server also reads a connection object, which costs more."),
                below);
    }

    /** Over the workloads that both finished. */
    private static String tuning(List<Ranking> groups, String family) {
        String classic = family + "-classic";
        List<Ranking> finished = groups.stream()
                .filter(group -> Part.lead(List.of(group), family, classic).isPresent())
                .toList();
        String stopped = groups.stream()
                .filter(group -> !finished.contains(group))
                .map(Ranking::workload)
                .collect(joining(" and "));
        return new Lead("", Part.lead(finished, family, classic)).times()
                + (stopped.isEmpty() ? "" : ", leaving out " + stopped + ", which one did not finish");
    }

    private Block chart(List<Ranking> groups, List<String> names, FigureMaker figures) {
        List<String> shown = names.stream()
                .filter(name -> !Part.cell(groups.get(0), name).orElseThrow().is(Contender.Role.CONTROL))
                .toList();
        List<Row> rows = shown.stream()
                .map(name -> {
                    List<CellView> cells = groups.stream()
                            .flatMap(group -> Part.cell(group, name).stream())
                            .toList();
                    DoubleSummaryStatistics range = cells.stream()
                            .flatMap(cell -> cell.nanos().stream())
                            .mapToDouble(nanos -> nanos)
                            .summaryStatistics();
                    Look look = figures.look(cells.get(0));
                    Optional<Double> mean = Part.cost(groups, name).map(Estimate::value);
                    Mark end = mean.map(nanos -> Mark.dot(look, nanos))
                            .orElseGet(() -> Mark.dot(look.with(Symbol.MORE_RIGHT), range.getMax()));
                    return new Row(
                            range.getCount() == 0
                                    ? List.of()
                                    : List.of(Mark.box(look, range.getMin(), range.getMax()), end),
                            mean.map(Numbers::fixed).orElse("stopped"));
                })
                .toList();
        Axis axis = Axis.log("ns per event (log scale)", rows.stream().flatMapToDouble(Row::values));
        return new Block.Figure(
                "charts/cost",
                "The dot is the geometric mean, and the bar runs from the cheapest workload to the dearest. Hollow is classic, and grey a peer or the plain scan. An arrow marks one that was stopped as too slow.",
                new RowChart(
                        figures.title(
                                "Cost over "
                                        + groups.stream().map(Ranking::workload).collect(joining(", ")),
                                part.first().setting().label()),
                        shown,
                        List.of(new Panel("", axis, "mean", rows, false)),
                        List.of()));
    }

    /** Sets our ring against the peer with each side's table swapped, here and in a larger run of some workloads. */
    Section table(Part large) {
        List<String> workloads = large.groups().stream().map(Ranking::workload).toList();
        List<Ranking> small = part.groups().stream()
                .filter(group -> workloads.contains(group.workload()))
                .toList();
        List<Lead> leads = new ArrayList<>();
        List<String> findings = new ArrayList<>();
        for (List<Ranking> groups : List.of(small, large.groups())) {
            String size = Numbers.count(groups.get(0).setting().connections());
            Lead usual = new Lead(size + ": only ours has it", Part.lead(groups, WHEEL, PEER));
            Lead neither = new Lead(size + ": neither has it", Part.lead(groups, WHEEL + ":table=wide", PEER));
            leads.addAll(List.of(
                    usual,
                    neither,
                    new Lead(size + ": both have it", Part.lead(groups, WHEEL, PEER + ":table=compact")),
                    new Lead(size + ": scan, for scale", Part.lead(groups, "scan", PEER))));
            findings.add("from " + usual.times() + " to " + neither.times() + " at " + size);
        }
        Title title = new Title(
                "How much of " + WHEEL + "'s lead over " + PEER + " is the two-byte table?",
                "geometric mean over " + String.join(", ", workloads) + "; "
                        + part.first().setting().timing() + part.ranked().caveat());
        return new Section(
                "Where does the lead come from?",
                Optional.of(Lead.chart(
                        "table",
                        title,
                        "The speed of " + WHEEL + ", or of the scan, over that of " + PEER + ".",
                        leads)),
                new Paragraph(
                        "Without its table of two bytes a connection, " + WHEEL + "'s lead over " + PEER + " goes "
                                + String.join(", and ", findings) + ".",
                        "The table holds each connection's due tick, where a peer holds a time of eight bytes. It applies only to timeouts that are whole ticks. The scan has no structure at all: it reads every deadline at each tick."),
                List.of(part.command(), large.command()));
    }
}
