package dev.idlebench.harness.report.live;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.partitioningBy;

import dev.idlebench.harness.input.Messages;
import dev.idlebench.harness.report.page.Block.Paragraph;
import dev.idlebench.harness.report.page.Numbers;
import dev.idlebench.harness.results.live.LiveCell.Descriptors;
import dev.idlebench.harness.results.live.LiveResults;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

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

    String conclusion() {
        long faulty = results.cells().size()
                - rows.stream().filter(row -> faults(row).isEmpty()).count();
        List<LiveRow> strays = replayed().stream().filter(row -> !agrees(row)).toList();
        return "On real sockets "
                + (faulty == 0 ? "no connection was closed early" : Messages.count(faulty, "server") + " had faults")
                + ", and the replay foretold each timer's lateness to within "
                + Numbers.duration((double) AGREEMENT_NANOS)
                + largestGap(strays, 50)
                        .map(gap -> ", except that of "
                                + strays.stream().map(LiveRow::name).collect(joining(" and "))
                                + ", which it missed by " + gap + " at the median")
                        .orElse("")
                + ".";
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
        return "No connection was closed early in " + Messages.count(evictions, "eviction")
                + ", and no silent one was left open."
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
        Map<Boolean, List<LiveRow>> agreeing = replayed().stream().collect(partitioningBy(LiveVerdict::agrees));
        return Optional.of(Stream.of(true, false)
                        .flatMap(agrees -> gaps(requireNonNull(agreeing.get(agrees)), agrees).stream())
                        .collect(joining(" ")))
                .filter(text -> !text.isEmpty());
    }

    private List<LiveRow> replayed() {
        return rows.stream().filter(row -> row.gap(50).isPresent()).toList();
    }

    private static boolean agrees(LiveRow row) {
        return Math.max(row.gap(50).orElseThrow(), row.gap(99).orElseThrow()) <= AGREEMENT_NANOS;
    }

    private static Optional<String> gaps(List<LiveRow> alike, boolean agree) {
        return largestGap(alike, 50)
                .map(median -> "For " + Messages.count(alike.size(), "server")
                        + alike.stream().map(LiveRow::name).collect(joining("; ", " (", ")"))
                        + " the measured error differs from the replay's by at most " + median + " at the median and "
                        + largestGap(alike, 99).orElseThrow() + " at p99, which is " + (agree ? "within" : "beyond")
                        + " the " + Numbers.duration((double) AGREEMENT_NANOS) + " that count as agreement.");
    }

    private static Optional<String> largestGap(List<LiveRow> among, int percentile) {
        return among.stream()
                .flatMap(row -> row.gap(percentile).stream())
                .max(Long::compare)
                .map(nanos -> Numbers.duration((double) nanos));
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
}
