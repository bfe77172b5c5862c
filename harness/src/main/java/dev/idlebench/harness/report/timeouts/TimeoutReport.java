package dev.idlebench.harness.report.timeouts;

import dev.idlebench.harness.input.Messages;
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
import dev.idlebench.harness.report.timeouts.OutcomeColumns.Line;
import dev.idlebench.harness.results.timeouts.Findings;
import dev.idlebench.harness.results.timeouts.Outcome;
import dev.idlebench.harness.results.timeouts.TimeoutStudy;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The report of {@code timeouts}, as files and for the terminal. */
public record TimeoutReport(TimeoutStudy study) {
    public static final String PAGE = "timeouts.html";

    private static final String MARKDOWN = "timeouts.md";
    private static final String CSV = "timeouts.csv";
    private static final String CLASSES_CSV = "timeouts-classes.csv";

    public static final FileClaim CLAIM = new FileClaim(
            "timeouts",
            Stream.concat(
                            Stream.of(CSV, CLASSES_CSV, MARKDOWN, PAGE),
                            Drawing.files(TimeoutCharts.CURVE, TimeoutCharts.GAPS).stream())
                    .toList());

    /** The advice, the table, the notes on it, and the classes. */
    public String terminal() {
        List<Block> blocks = findings();
        blocks.addAll(classBlocks());
        return Terminal.render(blocks);
    }

    /** Returns warnings for the user, as when fonts are missing. */
    public List<String> write(OutputDirectory out, String command) {
        Page.Published page = page(command).publish(MARKDOWN, PAGE);
        Map<String, byte[]> files = new LinkedHashMap<>(page.files());
        files.put(CSV, csv());
        classTables().ifPresent(tables -> files.put(CLASSES_CSV, tables.csv()));
        out.write(files);
        return page.warnings();
    }

    private Page page(String command) {
        List<Block> blocks = findings();
        blocks.addAll(new TimeoutCharts(study).all());
        blocks.addAll(classBlocks());
        blocks.add(new Heading(2, "The trace"));
        blocks.add(ProfileTable.of(study.whole().profile()));
        blocks.add(bullets(study.notes()));
        blocks.add(new Heading(2, "How to read this"));
        blocks.add(new Paragraph("A connection is evicted when it has been silent for the timeout; a gap equal to the"
                + " timeout survives. A reconnect is a message that finds its connection evicted. A client is one"
                + " connection of the trace, and counts if it reconnects at least once. A pause is a gap of over a"
                + " second. Clients are taken to send as recorded, whatever the timeout."));
        blocks.add(new Paragraph("The rule recommends the shortest candidate that clears each heartbeat by half a beat,"
                + " allows for one missed ping where the trace shows those, and outlasts 9 in 10 pauses of the other"
                + " clients. It passes over a heartbeat of under 1% of the clients that would more than double the"
                + " connections held. A budget of reconnects takes the place of all that, or for a class adds to it."
                + " Either way the timeout"
                + " outlasts a load balancer's, and sits on no peak of the gaps."));
        blocks.add(new Block.Code(command));
        return new Page("Timeouts for " + study.name(), blocks);
    }

    private List<Block> findings() {
        Findings whole = study.whole();
        TimeoutWarnings warnings = new TimeoutWarnings(study, whole);
        TimeoutAdvice advice = new TimeoutAdvice(study, whole);
        TableColumns<Outcome> columns = new TableColumns<Outcome>()
                .text("timeout", TimeoutWords::name)
                .text("evictions", row -> TimeoutWords.count(study, row.evictions()))
                .text("reconnects", row -> TimeoutWords.count(study, row.reconnects()));
        new OutcomeColumns(study).addFigures(columns, row -> Optional.of(line(row)));
        if (whole.rows().stream().anyMatch(row -> !note(row).isEmpty())) {
            columns.text("note", this::note);
        }
        List<Block> blocks = new ArrayList<>(advice.paragraphs());
        blocks.add(columns.table(0, whole.rows()));
        List<String> sentences = Stream.of(
                        advice.alternatives().stream(), warnings.sentences().stream(), scale().stream())
                .flatMap(some -> some)
                .toList();
        if (!sentences.isEmpty()) {
            blocks.add(bullets(sentences));
        }
        return blocks;
    }

    private String note(Outcome row) {
        return study.whole().recommends(row) ? "recommended" : new TimeoutWarnings(study, study.whole()).remark(row);
    }

    private Optional<String> scale() {
        return study.connections()
                .map(size -> "Counts and rates are " + Numbers.brief(study.scale(), 3) + " times the trace's, so that "
                        + TimeoutWords.name(study.whole().central()) + " holds " + Messages.count(size, "connection")
                        + " on average."
                        + (study.scale() > 1 ? " A larger crowd is steadier, so its peak may be lower." : ""));
    }

    private List<Block> classBlocks() {
        return classTables().map(ClassTables::blocks).orElse(List.of());
    }

    private Optional<ClassTables> classTables() {
        return study.breakdown().map(breakdown -> new ClassTables(study, breakdown));
    }

    private byte[] csv() {
        return new OutcomeColumns(study)
                .addData(new TableColumns<>())
                .csv(study.whole().outcomes().stream().map(this::line).toList());
    }

    private Line line(Outcome outcome) {
        return new Line(study.name(), study.whole(), outcome);
    }

    private static Block bullets(List<String> sentences) {
        return new Block.Bullets(sentences.stream().map(Paragraph::new).toList());
    }
}
