package dev.idlebench.harness.report.live;

import dev.idlebench.harness.report.ErrorPanel;
import dev.idlebench.harness.report.Palette;
import dev.idlebench.harness.report.chart.Axis;
import dev.idlebench.harness.report.chart.Look;
import dev.idlebench.harness.report.chart.Mark;
import dev.idlebench.harness.report.chart.RowChart;
import dev.idlebench.harness.report.chart.RowChart.Panel;
import dev.idlebench.harness.report.chart.RowChart.Row;
import dev.idlebench.harness.report.chart.Title;
import dev.idlebench.harness.report.page.Block;
import dev.idlebench.harness.report.page.Numbers;
import dev.idlebench.harness.results.Evictions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** The charts of a live run. Their rows keep the order of the tables. */
final class LiveCharts {
    private final List<LiveRow> rows;
    private final String conditions;
    private final Palette palette;

    LiveCharts(List<LiveRow> rows, String conditions) {
        this.rows = rows;
        this.conditions = conditions;
        palette = new Palette(rows.stream().map(LiveRow::strategy).toList());
    }

    Optional<Block> errors() {
        List<String> names = new ArrayList<>();
        List<ErrorPanel.Sample> samples = new ArrayList<>();
        for (LiveRow row : rows) {
            Evictions live = row.client().evictions();
            if (live.count() > 0) {
                names.add(row.name());
                samples.add(new ErrorPanel.Sample(look(row), live));
                row.predicted().filter(replay -> replay.count() > 0).ifPresent(replay -> {
                    names.add("its replay");
                    samples.add(new ErrorPanel.Sample(look(row), replay));
                });
            }
        }
        return chart("error", "Eviction error, live and replayed", ErrorPanel.CAPTION, names, ErrorPanel.of(samples));
    }

    Optional<Block> load() {
        List<Row> whole =
                rows.stream().map(row -> bar(row, row.cpuNanosPerEvent() / 1e3)).toList();
        List<Row> timer = rows.stream()
                .map(row -> row.timerShare()
                        .map(share -> bar(row, share * row.cpuNanosPerEvent() / 1e3))
                        .orElse(new Row(List.of(), "")))
                .toList();
        Axis axis = Axis.linear("µs of CPU per event", whole.stream().flatMapToDouble(Row::values));
        return chart(
                "cpu",
                "The server's CPU, and the timer's part of it",
                "CPU time of the server's whole JVM for an event, and on the same scale the most that its timer structure took.",
                rows.stream().map(LiveRow::name).toList(),
                new Panel("Whole server", axis, "µs", whole, false),
                new Panel("Timer, at most", axis, "µs", timer, false));
    }

    Optional<Block> delays() {
        List<Row> echoes = spreads(LiveRow::echo);
        List<Row> lags = spreads(LiveRow::lag);
        Axis axis = Axis.log(
                "ms (log scale)", Stream.concat(echoes.stream(), lags.stream()).flatMapToDouble(Row::values));
        return chart(
                "delays",
                "Delays",
                "How long an echo took, and how far the client was behind the trace. The box runs from the median to p99, and the dot is the longest.",
                rows.stream().map(LiveRow::name).toList(),
                new Panel("Echo latency", axis, "p99", echoes, false),
                new Panel("Client lag", axis, "p99", lags, false));
    }

    private List<Row> spreads(BiFunction<LiveRow, Integer, Optional<Long>> nanos) {
        List<Row> spreads = new ArrayList<>();
        for (LiveRow row : rows) {
            double median = nanos.apply(row, 50).orElse(0L) / 1e6;
            double p99 = nanos.apply(row, 99).orElse(0L) / 1e6;
            double longest = nanos.apply(row, 100).orElse(0L) / 1e6;
            List<Mark> marks = Mark.spread(look(row), median, p99, longest);
            spreads.add(median > 0 ? new Row(marks, Numbers.duration(p99 * 1e6)) : new Row(List.of(), ""));
        }
        return spreads;
    }

    private Row bar(LiveRow row, double value) {
        return new Row(List.of(Mark.bar(look(row), value)), Numbers.fixed(value));
    }

    private Look look(LiveRow row) {
        return palette.look(row.strategy());
    }

    private Optional<Block> chart(String file, String title, String caption, List<String> names, Panel... panels) {
        RowChart chart = new RowChart(new Title(title, conditions), names, List.of(panels), List.of());
        return names.isEmpty() ? Optional.empty() : Optional.of(new Block.Figure("charts/" + file, caption, chart));
    }
}
