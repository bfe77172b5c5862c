package dev.idlebench.harness.report.study;

import dev.idlebench.harness.report.Difference;
import dev.idlebench.harness.report.RunFacts;
import dev.idlebench.harness.report.chart.Axis;
import dev.idlebench.harness.report.chart.Look;
import dev.idlebench.harness.report.chart.Mark;
import dev.idlebench.harness.report.chart.RowChart;
import dev.idlebench.harness.report.chart.Symbol;
import dev.idlebench.harness.report.chart.Title;
import dev.idlebench.harness.report.page.Block;
import dev.idlebench.harness.report.page.Drawing;
import dev.idlebench.harness.report.page.Numbers;
import dev.idlebench.harness.report.page.TableColumns;
import dev.idlebench.rounds.Estimate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.DoubleStream;

/**
 * The holes that fill a paragraph: charts, tables and commands.
 *
 * @param lines those under the hole. For a chart that is drawn here: its title, its conditions, its caption, and then
 *     {@code label | content} for each row.
 */
record Exhibits(Query query, List<String> lines, Function<String, Query> queries) {
    private static final int FIRST_ROW = 3;
    private static final Look PLAIN = new Look(0x000000, Symbol.CIRCLE, false);

    Block block() {
        return switch (query.verb()) {
            case "chart" -> ownChart();
            case "ratios" -> ratios();
            case "families" -> families();
            case "table" -> table();
            default -> query.run().command();
        };
    }

    /** The first chart of the run's own report whose name starts with the argument. */
    private Block ownChart() {
        Block.Figure chart = query.run().charts().stream()
                .filter(figure -> figure.name().startsWith(query.argument(0)))
                .findFirst()
                .orElseThrow(() -> new NoDataException("the run has no such chart"));
        return figure(chart.caption(), chart.chart());
    }

    /** A row is a {@code speed}, or {@code speeds} for a row in each setting. */
    private Block ratios() {
        Map<String, RowChart.Row> ratios = new LinkedHashMap<>();
        rows().forEach((label, content) -> {
            Query row = queries.apply(content);
            Look look = row.run().strategies().isEmpty() ? PLAIN : row.run().look(row.argument(0));
            if (row.verb().equals("speeds")) {
                row.speeds()
                        .forEach((setting, rivals) ->
                                ratios.put((label + " " + setting).strip(), ratio(look, rivals.get(0))));
            } else {
                ratios.put(label, ratio(look, row.meanSpeed()));
            }
        });
        List<RowChart.Row> rows = List.copyOf(ratios.values());
        Axis axis = Axis.log("times as fast (log scale); below 1 is a loss").holding(DoubleStream.of(1));
        return rowChart(List.copyOf(ratios.keySet()), new RowChart.Panel("", axis, "", rows, false));
    }

    private static RowChart.Row ratio(Look look, Estimate ratio) {
        Difference difference = Difference.of(ratio);
        String verdict = difference == Difference.TIE ? "tie " + Difference.WITHIN_MARGIN : "undecided";
        String note = difference.isShown() ? ratio.times() : verdict + ": " + Numbers.fixed(ratio.value()) + "×";
        return new RowChart.Row(Mark.estimate(look, ratio.value(), ratio.low(), ratio.high()), note);
    }

    /** The cost and the range of error of the strategies that the rows name, in one setting. */
    private Block families() {
        List<RowChart.Row> costs = new ArrayList<>();
        List<RowChart.Row> errors = new ArrayList<>();
        for (String strategy : rows().values()) {
            Query one = query.where("strategy", strategy);
            Look look = query.run().look(strategy);
            Estimate cost = Estimate.geometricMean(List.copyOf(one.costs().values()));
            costs.add(new RowChart.Row(
                    Mark.estimate(look, cost.value(), cost.low(), cost.high()), Numbers.fixed(cost.value())));
            double least = Double.parseDouble(one.values("error_min_ms").get(0));
            double most = Double.parseDouble(one.values("error_max_ms").get(0));
            errors.add(
                    least == most
                            ? new RowChart.Row(List.of(Mark.dot(look, most)), most == 0 ? "exact" : "")
                            : new RowChart.Row(List.of(Mark.box(look, least, most)), ""));
        }
        Axis cost = Axis.log("ns for each event (log scale)");
        Axis error = Axis.linear("ms from the deadline");
        return rowChart(
                List.copyOf(rows().keySet()),
                new RowChart.Panel("Cost: left is better", cost, "ns", costs, false),
                new RowChart.Panel("", error, "", errors, true));
    }

    /** A row for each value of the first argument, and a column for each of the second, holding those of the third. */
    private Block table() {
        String down = query.argument(0);
        String across = query.argument(1);
        List<String> figures = List.of(query.argument(2).split(",", -1));
        String corner = figures.size() == 1 ? figures.get(0).replace('_', ' ') : down;
        TableColumns<String> columns = new TableColumns<String>().text(corner, row -> CsvWords.value(down, row));
        for (String column : inOrder(across)) {
            for (String figure : figures) {
                String heading =
                        CsvWords.named(across, column) + (figures.size() == 1 ? "" : ": " + figure.replace('_', ' '));
                columns.text(
                        heading,
                        row -> cell(query.where(down, row).where(across, column).rows(), figure));
            }
        }
        return columns.table(1, inOrder(down));
    }

    private List<String> inOrder(String column) {
        return query.filters().getOrDefault(column, query.values(column));
    }

    /** The figure, or else the status that explains its absence. */
    private static String cell(List<Map<String, String>> rows, String figure) {
        if (rows.size() > 1) {
            throw new NoDataException("several rows fall in one cell; add a filter");
        }
        Map<String, String> row = rows.isEmpty() ? Map.of() : rows.get(0);
        String value = row.getOrDefault(figure, "");
        return value.isEmpty()
                ? row.getOrDefault("status", "").replaceFirst("^ok$", "")
                : CsvWords.value(figure, value);
    }

    private Map<String, String> rows() {
        Map<String, String> rows = new LinkedHashMap<>();
        for (String line : lines.subList(Math.min(FIRST_ROW, lines.size()), lines.size())) {
            int bar = line.lastIndexOf('|');
            rows.put(
                    line.substring(0, Math.max(0, bar)).strip(),
                    line.substring(bar + 1).strip());
        }
        if (rows.isEmpty()) {
            throw new NoDataException("it has no rows");
        }
        return rows;
    }

    private Block rowChart(List<String> labels, RowChart.Panel... panels) {
        Title title = new Title(
                lines.get(0),
                lines.get(1) + query.run().info().map(RunFacts::caveat).orElse(""));
        return figure(lines.get(2), new RowChart(title, labels, List.of(panels), List.of()));
    }

    /** It is named after the argument, so that the paper can link to it. */
    private Block figure(String caption, Drawing chart) {
        return new Block.Figure("charts/" + query.argument(0), caption, chart)
                .withTable(query.run().link());
    }
}
