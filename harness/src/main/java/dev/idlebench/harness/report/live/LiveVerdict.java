package dev.idlebench.harness.report.live;

import static java.util.stream.Collectors.joining;

import dev.idlebench.harness.report.page.Block.Paragraph;
import dev.idlebench.harness.report.page.Numbers;
import dev.idlebench.harness.results.live.LiveCell.Descriptors;
import dev.idlebench.harness.results.live.LiveResults;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.function.Function;

/** Says in a few sentences whether the servers were right, and whether the replay was. */
record LiveVerdict(LiveResults results, List<LiveRow> rows) {
    private static final long AGREEMENT_NANOS = 20_000_000;
    private static final long WORRYING_LAG_NANOS = 100_000_000;

    List<Paragraph> findings() {
        List<Paragraph> findings = new ArrayList<>();
        results.cells().stream()
                .filter(cell -> cell.measurement() == null)
                .forEach(cell ->
                        findings.add(new Paragraph(LiveRow.name(cell) + " failed:", "the server " + cell.reason())));
        rows.forEach(row -> faults(row).ifPresent(findings::add));
        List<LiveRow> sound = rows.stream().filter(row -> faults(row).isEmpty()).toList();
        if (!sound.isEmpty()) {
            findings.add(new Paragraph("Sockets:", scope(sound) + soundness(sound)));
        }
        agreement().ifPresent(text -> findings.add(new Paragraph("Replay:", text)));
        timerShare().ifPresent(text -> findings.add(new Paragraph("CPU:", text)));
        rows.forEach(row -> lag(row).ifPresent(findings::add));
        results.traffic().notes().forEach(note -> findings.add(new Paragraph("Traffic:", note)));
        return findings;
    }

    private String scope(List<LiveRow> sound) {
        return sound.size() == rows.size()
                ? ""
                : sound.stream()
                        .map(LiveRow::name)
                        .collect(joining("; ", "This counts only the servers without faults (", "). "));
    }

    private static String soundness(List<LiveRow> sound) {
        long evictions = sound.stream()
                .mapToLong(row -> row.client().evictions().count())
                .sum();
        boolean counted =
                sound.stream().allMatch(row -> row.server().descriptors().before() > 0);
        return "Evictions: " + Numbers.count(evictions)
                + ". No connection was closed early and no silent one was left open."
                + (counted ? " Descriptors returned to where they started." : "");
    }

    private static Optional<Paragraph> faults(LiveRow row) {
        List<String> faults = new ArrayList<>();
        if (row.client().closedWrongly() > 0) {
            long declared = row.strategy().earlyNanos();
            faults.add("closed " + Numbers.count(row.client().closedWrongly()) + " before their time"
                    + (declared > 0 ? " (it declares up to " + Numbers.duration((double) declared) + " early)" : ""));
        }
        if (row.client().leftOpen() > 0) {
            faults.add("left " + Numbers.count(row.client().leftOpen()) + " open long past their deadline");
        }
        if (row.leaked()) {
            Descriptors descriptors = row.server().descriptors();
            faults.add("kept " + Numbers.count(descriptors.after() - descriptors.before()) + " of its descriptors");
        }
        return faults.isEmpty()
                ? Optional.empty()
                : Optional.of(new Paragraph(row.name() + ":", String.join("; ", faults) + "."));
    }

    private Optional<String> agreement() {
        LongSummaryStatistics median = over(row -> row.gap(50));
        LongSummaryStatistics p99 = over(row -> row.gap(99));
        if (median.getCount() == 0) {
            return Optional.empty();
        }
        boolean agrees = Math.max(median.getMax(), p99.getMax()) <= AGREEMENT_NANOS;
        return Optional.of("The measured error differs from the replay's by at most "
                + Numbers.duration((double) median.getMax()) + " at the median and "
                + Numbers.duration((double) p99.getMax()) + " at p99, which is " + (agrees ? "within" : "beyond")
                + " the " + Numbers.duration((double) AGREEMENT_NANOS) + " that count as agreement.");
    }

    private Optional<String> timerShare() {
        return rows.stream()
                .flatMap(row -> row.timerShare().stream())
                .max(Double::compare)
                .map(share -> "No timer structure took more than " + Numbers.percent(share)
                        + " of its server's CPU. The rest is sockets and the JVM.");
    }

    private Optional<Paragraph> lag(LiveRow row) {
        return row.lag(99)
                .filter(lag -> lag > WORRYING_LAG_NANOS)
                .map(lag -> new Paragraph(
                        row.name() + ":",
                        "the client fell behind, by " + Numbers.duration((double) lag) + " at p99, and played "
                                + Numbers.count(row.client().events()) + " of "
                                + Numbers.count(results.traffic().events())
                                + " events. Errors count from the times achieved, but the traffic was not as asked."));
    }

    private LongSummaryStatistics over(Function<LiveRow, Optional<Long>> figure) {
        return rows.stream()
                .flatMap(row -> figure.apply(row).stream())
                .mapToLong(Long::longValue)
                .summaryStatistics();
    }
}
