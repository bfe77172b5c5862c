package dev.idlebench.harness.report.timeouts;

import dev.idlebench.harness.output.FileClaim;
import dev.idlebench.harness.output.OutputDirectory;
import dev.idlebench.harness.report.page.Block;
import dev.idlebench.harness.report.page.Block.Heading;
import dev.idlebench.harness.report.page.Block.Paragraph;
import dev.idlebench.harness.report.page.Drawing;
import dev.idlebench.harness.report.page.Numbers;
import dev.idlebench.harness.report.page.Page;
import dev.idlebench.harness.report.page.TableColumns;
import dev.idlebench.harness.report.page.Terminal;
import dev.idlebench.harness.results.timeouts.TimeoutStudy;
import dev.idlebench.harness.results.timeouts.TimeoutStudy.Outcome;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The report of {@code timeouts}, as files and for the terminal. */
public record TimeoutReport(TimeoutStudy study) {
    public static final String PAGE = "timeouts.html";

    private static final String MARKDOWN = "timeouts.md";
    private static final String CSV = "timeouts.csv";

    public static final FileClaim CLAIM = new FileClaim(
            "timeouts",
            Stream.concat(
                            Stream.of(CSV, MARKDOWN, PAGE),
                            Drawing.files(TimeoutCharts.CURVE, TimeoutCharts.GAPS).stream())
                    .toList());

    /** The table, the warnings and last the advice. */
    public String terminal() {
        List<Block> blocks = findings();
        blocks.add(new Paragraph(new TimeoutAdvice(study).text()));
        return Terminal.render(blocks);
    }

    /** Returns warnings for the user, as when fonts are missing. */
    public List<String> write(OutputDirectory out, String command) {
        Page.Published page = page(command).publish(MARKDOWN, PAGE);
        Map<String, byte[]> files = new LinkedHashMap<>(page.files());
        files.put(CSV, csv());
        out.write(files);
        return page.warnings();
    }

    private Page page(String command) {
        List<Block> blocks = new ArrayList<>();
        blocks.add(new Paragraph(new TimeoutAdvice(study).text()));
        blocks.addAll(findings());
        blocks.addAll(new TimeoutCharts(study).all());
        blocks.add(new Heading(2, "The trace"));
        blocks.add(ProfileTable.of(study.profile()));
        blocks.add(bullets(study.notes()));
        blocks.add(new Heading(2, "How to read this"));
        blocks.add(new Paragraph("A connection is evicted when it has been silent for the timeout; a gap equal to the"
                + " timeout survives. A reconnect is a message that finds its connection evicted, and the share is of"
                + " all messages. Clients are taken to send as recorded, whatever the timeout."));
        blocks.add(new Block.Code(command));
        return new Page("Timeouts for " + study.name(), blocks);
    }

    private List<Block> findings() {
        TimeoutWarnings warnings = new TimeoutWarnings(study);
        TableColumns<Outcome> columns = new TableColumns<Outcome>()
                .text("timeout", TimeoutAdvice::name)
                .text("evictions", row -> Numbers.count(row.evictions()))
                .text("reconnects", row -> Numbers.count(row.reconnects()))
                .text("of messages", row -> String.format(Locale.ROOT, "%.2f%%", 100 * study.reconnectShare(row)))
                .text("peak held", row -> Numbers.count(row.peakHeld()))
                .text("mean held", row -> String.format(Locale.ROOT, "%,.2f", row.meanHeld()));
        if (study.outcomes().stream().anyMatch(row -> !warnings.remark(row).isEmpty())) {
            columns.text("warning", warnings::remark);
        }
        List<Block> blocks = new ArrayList<>(List.of(columns.table(0, study.outcomes())));
        if (!warnings.sentences().isEmpty()) {
            blocks.add(bullets(warnings.sentences()));
        }
        return blocks;
    }

    private byte[] csv() {
        return new TableColumns<Outcome>()
                .text(
                        "timeout_s",
                        row -> BigDecimal.valueOf(row.timeoutNanos(), 9)
                                .stripTrailingZeros()
                                .toPlainString())
                .text("evictions", row -> String.valueOf(row.evictions()))
                .text("reconnects", row -> String.valueOf(row.reconnects()))
                .text("reconnect_share", row -> Numbers.plain(study.reconnectShare(row)))
                .text("peak_held", row -> String.valueOf(row.peakHeld()))
                .text("mean_held", row -> Numbers.plain(row.meanHeld()))
                .csv(study.outcomes());
    }

    private static Block bullets(List<String> sentences) {
        return new Block.Bullets(sentences.stream().map(Paragraph::new).toList());
    }
}
