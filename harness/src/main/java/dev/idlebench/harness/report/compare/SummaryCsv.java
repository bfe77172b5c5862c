package dev.idlebench.harness.report.compare;

import dev.idlebench.harness.report.Estimate;
import dev.idlebench.harness.report.page.Numbers;
import dev.idlebench.harness.report.page.SafeText;
import dev.idlebench.harness.report.page.TableColumns;
import dev.idlebench.harness.results.Evictions;
import dev.idlebench.harness.results.Run;
import dev.idlebench.harness.results.compare.Pauses.Spread;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** {@code summary.csv}: one row for each cell. */
final class SummaryCsv {
    private static final double MICROS = 1e3;
    private static final double MILLIS = 1e6;

    private record Row(Ranking ranking, CellView entry) {
        Optional<Estimate> interval() {
            return entry.cost().filter(Estimate::hasInterval);
        }

        Optional<String> count(Function<Evictions, Long> counter) {
            return entry.evictions().map(counter).map(String::valueOf);
        }
    }

    private SummaryCsv() {}

    static byte[] of(Run run, List<Ranking> rankings) {
        return new TableColumns<Row>()
                .text("workload", row -> SafeText.spreadsheetSafe(row.ranking.workload()))
                .text("connections", row -> String.valueOf(row.ranking.traffic().connections()))
                .text("strategy", row -> SafeText.spreadsheetSafe(row.entry.name()))
                .text(
                        "driver",
                        row -> SafeText.spreadsheetSafe(row.ranking.group().driver()))
                .text("tick_ms", row -> Numbers.plain(row.ranking.group().tickNanos() / MILLIS))
                .text("status", row -> row.entry.cell().status().label())
                .text("events", row -> String.valueOf(row.ranking.traffic().events()))
                .add(
                        "ns_per_event",
                        row -> row.entry.cost().map(Estimate::value).map(Numbers::plain))
                .add(
                        "ns_per_event_low",
                        row -> row.interval()
                                .map(Estimate::low)
                                .or(row.entry::lowerBound)
                                .map(Numbers::plain))
                .add(
                        "ns_per_event_high",
                        row -> row.interval().map(Estimate::high).map(Numbers::plain))
                .add("alloc_bytes_per_event", row -> row.entry.allocated().map(Numbers::plain))
                .add(
                        "bytes_per_connection",
                        row -> row.entry.bytesPerConnection().map(Numbers::plain))
                .add("wakeups", row -> row.count(Evictions::wakeups))
                .add("drain_p99_us", row -> in(MICROS, row.entry.drains().map(Spread::p99)))
                .add("longest_poll_us", row -> in(MICROS, row.entry.polls().map(Spread::longest)))
                .add("evictions", row -> row.count(Evictions::count))
                .add("early_evictions", row -> row.count(Evictions::early))
                .add("reconnects", row -> row.count(Evictions::reconnects))
                .add("error_min_ms", row -> in(MILLIS, row.entry.error(0)))
                .add("error_p50_ms", row -> in(MILLIS, row.entry.error(50)))
                .add("error_p99_ms", row -> in(MILLIS, row.entry.error(99)))
                .add("error_max_ms", row -> in(MILLIS, row.entry.error(100)))
                .text(
                        "timed_events",
                        row -> String.valueOf(row.ranking.traffic().timedEvents()))
                .text("span_s", row -> Numbers.plain(row.ranking.traffic().spanNanos() / 1e9))
                .add(
                        "core_share",
                        row -> row.entry
                                .cost()
                                .flatMap(cost -> row.ranking.coreShare(row.entry))
                                .map(Numbers::plain))
                .add("longest_drain_us", row -> in(MICROS, row.entry.drains().map(Spread::longest)))
                .add("poll_p99_us", row -> in(MICROS, row.entry.polls().map(Spread::p99)))
                .text("rank", row -> row.ranking.rank(row.entry).replace("=", ""))
                .text("role", row -> row.entry.cell().strategy().role().name().toLowerCase(Locale.ROOT))
                .text("forks", row -> String.valueOf(run.forks()))
                .text("indicative", row -> String.valueOf(run.indicative()))
                .add(
                        "reason",
                        row -> Optional.ofNullable(row.entry.cell().reason()).map(SafeText::spreadsheetSafe))
                .text("in_objects", row -> String.valueOf(row.ranking.group().inObjects()))
                .csv(rankings.stream()
                        .flatMap(ranking -> ranking.entries().stream().map(entry -> new Row(ranking, entry)))
                        .toList());
    }

    private static Optional<String> in(double unit, Optional<Long> nanos) {
        return nanos.map(value -> Numbers.plain(value / unit));
    }
}
