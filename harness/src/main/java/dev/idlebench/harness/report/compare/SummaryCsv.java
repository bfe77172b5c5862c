package dev.idlebench.harness.report.compare;

import dev.idlebench.harness.report.Estimate;
import dev.idlebench.harness.report.page.Numbers;
import dev.idlebench.harness.report.page.SafeText;
import dev.idlebench.harness.report.page.TableColumns;
import dev.idlebench.harness.results.Evictions;
import dev.idlebench.harness.results.RunInfo;
import dev.idlebench.harness.results.TrafficSummary;
import dev.idlebench.harness.results.compare.Group;
import dev.idlebench.harness.results.compare.Pauses.Spread;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** {@code summary.csv}: one row for each cell. */
final class SummaryCsv {
    private static final double MICROS = 1e3;
    private static final double MILLIS = 1e6;

    private record Row(Ranking ranking, Group group, TrafficSummary traffic, CellView entry) {
        Optional<Estimate> interval() {
            return entry.cost().filter(Estimate::hasInterval);
        }
    }

    private SummaryCsv() {}

    static byte[] of(RunInfo run, List<Ranking> rankings) {
        List<Row> rows = new ArrayList<>();
        rankings.forEach(r -> r.entries().forEach(entry -> rows.add(new Row(r, r.group(), r.traffic(), entry))));
        return new TableColumns<Row>()
                .text("workload", row -> SafeText.spreadsheetSafe(row.traffic.name()))
                .text("connections", row -> String.valueOf(row.traffic.connections()))
                .text("strategy", row -> SafeText.spreadsheetSafe(row.entry.name()))
                .text("driver", row -> SafeText.spreadsheetSafe(row.group.driver()))
                .text("tick_ms", row -> Numbers.plain(row.group.tickNanos() / MILLIS))
                .text("status", row -> row.entry.cell().status().label())
                .text("events", row -> String.valueOf(row.traffic.events()))
                .number("ns_per_event", row -> row.entry.cost().map(Estimate::value))
                .number(
                        "ns_per_event_low",
                        row -> row.interval().map(Estimate::low).or(row.entry::lowerBound))
                .number("ns_per_event_high", row -> row.interval().map(Estimate::high))
                .number("alloc_bytes_per_event", row -> row.entry.allocated())
                .number("bytes_per_connection", row -> row.entry.bytesPerConnection())
                .number("wakeups", row -> row.entry.evictions().map(Evictions::wakeups))
                .number("drain_p99_us", row -> in(MICROS, row.entry.drains().map(Spread::p99)))
                .number("longest_poll_us", row -> in(MICROS, row.entry.polls().map(Spread::longest)))
                .number("evictions", row -> row.entry.evictions().map(Evictions::count))
                .number("early_evictions", row -> row.entry.evictions().map(Evictions::early))
                .number("reconnects", row -> row.entry.evictions().map(Evictions::reconnects))
                .number("error_min_ms", row -> in(MILLIS, row.entry.error(0)))
                .number("error_p50_ms", row -> in(MILLIS, row.entry.error(50)))
                .number("error_p99_ms", row -> in(MILLIS, row.entry.error(99)))
                .number("error_max_ms", row -> in(MILLIS, row.entry.error(100)))
                .text("timed_events", row -> String.valueOf(row.traffic.timedEvents()))
                .text("span_s", row -> Numbers.plain(row.traffic.spanNanos() / 1e9))
                .number("core_share", row -> row.entry.cost().flatMap(cost -> row.ranking.coreShare(row.entry)))
                .number("longest_drain_us", row -> in(MICROS, row.entry.drains().map(Spread::longest)))
                .number("poll_p99_us", row -> in(MICROS, row.entry.polls().map(Spread::p99)))
                .text("rank", row -> row.ranking.rank(row.entry).replace("=", ""))
                .text("role", row -> row.entry.cell().strategy().role().name().toLowerCase(Locale.ROOT))
                .text("forks", row -> String.valueOf(run.forks()))
                .text("indicative", row -> String.valueOf(run.indicative()))
                .add(
                        "reason",
                        row -> Optional.ofNullable(row.entry.cell().reason()).map(SafeText::spreadsheetSafe))
                .text("in_objects", row -> String.valueOf(row.group.inObjects()))
                .csv(rows);
    }

    private static Optional<Double> in(double unit, Optional<Long> nanos) {
        return nanos.map(value -> value / unit);
    }
}
