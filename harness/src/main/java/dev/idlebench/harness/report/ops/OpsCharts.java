package dev.idlebench.harness.report.ops;

import dev.idlebench.harness.report.Palette;
import dev.idlebench.harness.report.chart.Axis;
import dev.idlebench.harness.report.chart.LegendItem;
import dev.idlebench.harness.report.chart.LineChart;
import dev.idlebench.harness.report.chart.LineChart.Line;
import dev.idlebench.harness.report.chart.LineChart.Panel;
import dev.idlebench.harness.report.chart.LineChart.Point;
import dev.idlebench.harness.report.chart.Look;
import dev.idlebench.harness.report.chart.Symbol;
import dev.idlebench.harness.report.chart.Title;
import dev.idlebench.harness.report.page.Block;
import dev.idlebench.harness.results.Contender;
import dev.idlebench.harness.results.ops.Operation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;

/**
 * Cost against connections, each line named with its claim.
 *
 * @param conditions for the line under a title
 */
record OpsCharts(Palette palette, Optional<Series> control, String conditions) {
    private static final int MOST_IN_ONE_PANEL = 6;

    /** One operation, with a line for each strategy and the control in every panel. */
    Optional<Block> of(Operation operation, List<Series> suites) {
        Map<String, List<Line>> panels = new LinkedHashMap<>();
        for (Series series : suites) {
            String panel = suites.size() <= MOST_IN_ONE_PANEL ? "" : panelOf(series.strategy());
            panels.computeIfAbsent(panel, title -> new ArrayList<>())
                    .add(line(series, series.name(), palette.look(series.strategy())));
        }
        control.ifPresent(reads ->
                panels.values().forEach(lines -> lines.add(line(reads, reads.name(), palette.look(reads.strategy())))));
        return figure(operation.label(), "How does the cost of " + operation.label() + " grow?", suites, panels);
    }

    /** The heap's build against its inserts. */
    Optional<Block> heap(List<Series> suites) {
        List<Line> lines = suites.stream()
                .map(series -> {
                    Operation operation = series.operation();
                    Look look = new Look(
                            Claim.CONSTANT == series.claim().orElseThrow()
                                    ? 0x332288
                                    : palette.look(series.strategy()).rgb(),
                            Claim.CONSTANT == series.claim().orElseThrow() ? Symbol.SQUARE : Symbol.DIAMOND,
                            operation == Operation.BUILD_WORST || operation == Operation.INSERT_WORST);
                    return line(series, operation.label() + ", per timer", look);
                })
                .toList();
        return figure("heap-build", "Is building a heap at once faster than n inserts?", suites, Map.of("", lines));
    }

    private Optional<Block> figure(String stem, String question, List<Series> suites, Map<String, List<Line>> panels) {
        if (suites.stream().allMatch(series -> series.costs().isEmpty())) {
            return Optional.empty();
        }
        List<Point> points = panels.values().stream()
                .flatMap(List::stream)
                .flatMap(line -> line.points().stream())
                .toList();
        LineChart chart = new LineChart(
                new Title(question, conditions),
                Axis.connections(points.stream().mapToDouble(Point::x)),
                Axis.log(
                        "ns per operation (log scale)",
                        points.stream().flatMapToDouble(point -> DoubleStream.of(point.low(), point.high()))),
                panels.entrySet().stream()
                        .map(panel -> new Panel(
                                panel.getKey(),
                                panel.getValue().stream()
                                        .filter(line -> !line.points().isEmpty())
                                        .toList()))
                        .toList(),
                true);
        return Optional.of(new Block.Figure(
                "charts/" + stem,
                "Time for one operation, with 95% intervals. But for the caches, O(1) would be level and O(log n) nearly"
                        + " so; O(n) rises tenfold with each tenfold size. Dots of one size are set a little apart sideways.",
                chart));
    }

    private static String panelOf(Contender strategy) {
        if (Palette.isGrey(strategy)) {
            return "Peers and baselines";
        }
        return switch (strategy.role()) {
            case CLASSIC -> "Classic";
            case TUNED -> "Tuned";
            default -> "Others";
        };
    }

    private static Line line(Series series, String name, Look look) {
        List<Point> points = new ArrayList<>();
        series.costs()
                .forEach((size, cost) -> points.add(new Point(size, cost.value(), cost.low(), cost.high(), false)));
        return new Line(
                new LegendItem(
                        name + series.claim().map(claim -> ", " + claim.label()).orElse(""), look),
                points);
    }
}
