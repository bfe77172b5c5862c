package dev.idlebench.harness.report.timeouts;

import dev.idlebench.harness.report.page.Numbers;
import dev.idlebench.harness.report.page.TableColumns;
import dev.idlebench.harness.results.timeouts.Findings;
import dev.idlebench.harness.results.timeouts.Outcome;
import dev.idlebench.harness.results.timeouts.TimeoutStudy;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** The figures of an outcome as columns, the same for a whole trace and for its classes. */
record OutcomeColumns(TimeoutStudy study) {
    /** An outcome among the findings for the clients that {@code name} stands for. */
    record Line(String name, Findings findings, Outcome outcome) {}

    /** Adds the columns for readers, at the size that was asked for. They are empty for an item without a line. */
    <T> TableColumns<T> addFigures(TableColumns<T> columns, Function<T, Optional<Line>> line) {
        return columns.add("reconnects/s", item -> line.apply(item).map(it -> Numbers.fixed(study.scale() * rate(it))))
                .add("of messages", item -> line.apply(item).map(it -> percent(it.findings.messageShare(it.outcome))))
                .add("of clients", item -> line.apply(item).map(it -> percent(it.findings.clientShare(it.outcome))))
                .add("peak held", item -> line.apply(item).map(it -> TimeoutWords.count(study, it.outcome.peakHeld())))
                .add("mean held", item -> line.apply(item).map(this::meanHeld));
    }

    /** Adds the columns for programs. Those without "scaled" in their names are always the trace's own. */
    TableColumns<Line> addData(TableColumns<Line> columns) {
        columns.text(
                        "timeout_s",
                        line -> BigDecimal.valueOf(line.outcome.timeoutNanos(), 9)
                                .stripTrailingZeros()
                                .toPlainString())
                .text("evictions", line -> String.valueOf(line.outcome.evictions()))
                .text("reconnects", line -> String.valueOf(line.outcome.reconnects()))
                .text("reconnect_share", line -> Numbers.plain(line.findings.messageShare(line.outcome)))
                .text("peak_held", line -> String.valueOf(line.outcome.peakHeld()))
                .text("mean_held", line -> Numbers.plain(line.outcome.meanHeld()))
                .text("reconnects_per_s", line -> Numbers.plain(rate(line)))
                .text("client_share", line -> Numbers.plain(line.findings.clientShare(line.outcome)))
                .text("recommended", line -> String.valueOf(line.findings.recommends(line.outcome)));
        if (study.connections().isPresent()) {
            columns.text("scaled_reconnects_per_s", line -> Numbers.plain(study.scale() * rate(line)))
                    .text("scaled_peak_held", line -> Numbers.plain(study.scale() * line.outcome.peakHeld()))
                    .text("scaled_mean_held", line -> Numbers.plain(study.scale() * line.outcome.meanHeld()));
        }
        return columns;
    }

    private String meanHeld(Line line) {
        return study.connections().isPresent()
                ? Numbers.fixed(study.scale() * line.outcome.meanHeld())
                : String.format(Locale.ROOT, "%,.2f", line.outcome.meanHeld());
    }

    private static double rate(Line line) {
        return line.findings.reconnectsASecond(line.outcome);
    }

    private static String percent(double share) {
        return share > 0 && share < 1e-4 ? "<0.01%" : String.format(Locale.ROOT, "%.2f%%", 100 * share);
    }
}
