package dev.idlebench.harness.report.compare;

import dev.idlebench.harness.report.Palette;
import dev.idlebench.harness.report.chart.Axis;
import dev.idlebench.harness.report.chart.LegendItem;
import dev.idlebench.harness.report.chart.LineChart;
import dev.idlebench.harness.report.chart.LineChart.Line;
import dev.idlebench.harness.report.chart.LineChart.Panel;
import dev.idlebench.harness.report.chart.LineChart.Point;
import dev.idlebench.harness.report.chart.Title;
import dev.idlebench.harness.report.page.Block;
import dev.idlebench.harness.report.page.Numbers;
import dev.idlebench.harness.results.Contender.Role;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Charts across one workload's groups: cost against connections, and cost against accuracy. */
record SweepCharts(FigureMaker figures) {
    private static final List<String> PREFIXES = List.of("", "k", "M", "G");

    private record Placed(CellView entry, Point point) {}

    List<Block> of(List<Ranking> workload) {
        List<Block> blocks = new ArrayList<>();
        RankedResults.sizeSweeps(workload).forEach(sweep -> scaling(sweep).ifPresent(blocks::add));
        RankedResults.tickSweeps(workload).forEach(sweep -> accuracy(sweep).ifPresent(blocks::add));
        return blocks;
    }

    private Optional<Block> scaling(List<Ranking> sweep) {
        Ranking first = sweep.get(0);
        List<Placed> points = place(
                sweep, (group, entry) -> Optional.of((double) group.setting().connections()));
        Axis x = Axis.log("connections (log scale)", xs(points)).labelled(SweepCharts::size);
        return chart(
                        figures.title(
                                "Cost against connections: " + first.workload(),
                                first.setting().timing()),
                        x,
                        points)
                .map(chart -> figures.figure(
                        "scaling",
                        first.workload(),
                        "Time for an event as connections grow, on log scales, with 95% intervals. An arrow is a lower bound.",
                        chart));
    }

    private Optional<Block> accuracy(List<Ranking> sweep) {
        Ranking first = sweep.get(0);
        List<Placed> points = place(sweep, (group, entry) -> entry.worstError());
        // A log axis has no 0, so exact strategies get the power of ten below all the others.
        double least = xs(points).filter(nanos -> nanos > 0).min().orElse(10);
        double exact = Math.pow(10, Math.floor(Math.log10(least / 3)));
        boolean anyExact = xs(points).anyMatch(nanos -> nanos == 0);
        points = place(sweep, (group, entry) -> entry.worstError().map(nanos -> Math.max(exact, nanos)));
        Axis x = Axis.log("worst error (log scale)", xs(points))
                .labelled(nanos -> anyExact ? errorLabel(nanos, exact) : Numbers.duration(nanos));
        String conditions = first.setting().size() + ", " + first.setting().driver() + " driver, ticks from "
                + first.setting().tick() + " to "
                + sweep.get(sweep.size() - 1).setting().tick();
        return chart(figures.title("Cost against accuracy: " + first.workload(), conditions), x, points)
                .map(chart -> figures.figure(
                        "accuracy",
                        first.workload(),
                        "What a coarser tick buys: a dot for each tick, at its worst error, early or late, with its 95% interval. Down and left is better.",
                        chart));
    }

    private static String errorLabel(double nanos, double exact) {
        if (nanos == exact) {
            return "exact";
        }
        return nanos < 10 * exact ? "" : Numbers.duration(nanos);
    }

    private static List<Placed> place(List<Ranking> sweep, BiFunction<Ranking, CellView, Optional<Double>> position) {
        return sweep.stream()
                .flatMap(group -> group.entries().stream()
                        .flatMap(entry -> position.apply(group, entry).flatMap(x -> point(x, entry)).stream()
                                .map(point -> new Placed(entry, point))))
                .sorted(Comparator.comparing(placed -> placed.entry.name()))
                .toList();
    }

    private static Optional<Point> point(double x, CellView entry) {
        return entry.cost()
                .map(cost -> new Point(x, cost.value(), cost.low(), cost.high(), false))
                .or(() -> entry.lowerBound().map(bound -> new Point(x, bound, bound, bound, true)));
    }

    private Optional<LineChart> chart(Title title, Axis x, List<Placed> points) {
        Predicate<CellView> classic = entry -> entry.is(Role.CLASSIC);
        Predicate<CellView> grey = entry -> Palette.isGrey(entry.cell().strategy());
        List<Panel> panels = Stream.of(
                        panel(
                                points.stream().anyMatch(p -> p.entry.is(Role.OTHER)) ? "Tuned and others" : "Tuned",
                                points,
                                classic.or(grey).negate()),
                        panel("Peers and baselines", points, grey),
                        panel("Classic", points, classic))
                .flatMap(Optional::stream)
                .toList();
        Axis y = Axis.log(FigureMaker.COST_AXIS, points.stream().flatMapToDouble(placed -> placed.entry.costExtent()));
        return panels.isEmpty() ? Optional.empty() : Optional.of(new LineChart(title, x, y, panels));
    }

    /** The control is in every panel, as a common reference. */
    private Optional<Panel> panel(String title, List<Placed> points, Predicate<CellView> member) {
        List<Placed> shown = points.stream()
                .filter(p -> member.test(p.entry) || p.entry.is(Role.CONTROL))
                .toList();
        if (shown.stream().allMatch(placed -> placed.entry.is(Role.CONTROL))) {
            return Optional.empty();
        }
        return Optional.of(new Panel(
                title,
                RankedResults.split(shown, placed -> placed.entry.name()).stream()
                        .map(this::line)
                        .toList()));
    }

    private Line line(List<Placed> points) {
        CellView entry = points.get(0).entry;
        return new Line(
                new LegendItem(entry.name(), figures.look(entry)),
                points.stream().map(Placed::point).toList());
    }

    private static DoubleStream xs(List<Placed> points) {
        return points.stream().mapToDouble(placed -> placed.point.x());
    }

    private static String size(double connections) {
        int thousands = Math.max(0, (int) Math.log10(connections) / 3);
        return Numbers.brief(connections / Math.pow(1000, thousands), 3) + PREFIXES.get(Math.min(thousands, 3));
    }
}
