package dev.idlebench.harness.report.study;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.idlebench.harness.input.Messages;
import dev.idlebench.harness.input.RunFailedException;
import dev.idlebench.harness.output.FileClaim;
import dev.idlebench.harness.output.OutputDirectory;
import dev.idlebench.harness.report.RunFacts;
import dev.idlebench.harness.report.StoredReport;
import dev.idlebench.harness.report.compare.CompareReport;
import dev.idlebench.harness.report.page.Block;
import dev.idlebench.harness.report.page.Block.Heading;
import dev.idlebench.harness.report.page.Block.Paragraph;
import dev.idlebench.harness.report.page.Drawing;
import dev.idlebench.harness.report.page.Page;
import dev.idlebench.harness.report.page.Terminal;
import dev.idlebench.harness.results.RunInfo;
import dev.idlebench.harness.results.compare.CompareResults;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;

/** The study as a paper and a page of its full tables, from the runs that {@code ./study} leaves in a directory. */
public final class StudyReport {
    static final String TABLES = "tables.md";

    private final Path directory;
    private final Page paper;
    private final Page tables;
    private final List<String> faults;

    public StudyReport(Path directory) throws IOException {
        this.directory = directory;
        Manuscript manuscript = new Manuscript(directory);
        paper = manuscript.page(IOUtils.toString(requireNonNull(StudyReport.class.getResource("paper.md")), UTF_8));
        tables = tables(manuscript.runs());
        faults = manuscript.faults();
    }

    public static boolean isIn(Path directory) {
        return CompareResults.FILE.isIn(directory.resolve("parts/cost"));
    }

    public List<Page> pages() {
        return List.of(paper, tables);
    }

    /** Writes the pages and their charts. Returns the paper's opening for the terminal. */
    public String draw(Consumer<String> warnings) {
        List<String> names = new ArrayList<>(List.of("README.md", StoredReport.PAGE, TABLES, "tables.html"));
        names.addAll(Drawing.files("charts/*"));
        try (OutputDirectory out = OutputDirectory.open(directory, new FileClaim("study", names))) {
            Page.Published published = paper.publish("README.md", StoredReport.PAGE);
            Map<String, byte[]> files = new LinkedHashMap<>(published.files());
            files.putAll(tables.publish(TABLES, "tables.html").files());
            out.write(files);
            published.warnings().forEach(warnings);
        }
        // The terminal has no sections to link to.
        return Terminal.render(paper.blocks().stream()
                .takeWhile(Block.Prose.class::isInstance)
                .<Block>map(prose ->
                        new Block.Prose(((Block.Prose) prose).markdown().replaceAll("\\[|]\\(#[\\w-]+\\)|`", "")))
                .toList());
    }

    /** Fails unless the data bears out every claim and fills every hole. */
    public void checkClaims() {
        if (!faults.isEmpty()) {
            throw new RunFailedException(directory + ": the data does not bear out the paper in "
                    + Messages.count(faults.size(), "place") + ", which its page marks; the first needs "
                    + faults.get(0)
                    + "; measure with more --forks, or change paper.md");
        }
    }

    private static Page tables(List<StudyRun> runs) {
        List<Block> blocks = new ArrayList<>(List.of(
                new Block.Link("Back to the paper", "README.md"),
                new Paragraph(
                        "",
                        "The runs:",
                        runs.stream()
                                .map(run -> new Block.Link(run.name(), run.link()))
                                .toList()),
                new CompareReport().legend()));
        for (StudyRun run : runs) {
            blocks.add(new Heading(2, run.name()));
            run.info().ifPresent(info -> blocks.addAll(List.of(run.command(), facts(info))));
            run.tables().stream()
                    .map(block -> block instanceof Heading heading ? new Heading(3, heading.text()) : block)
                    .forEachOrdered(blocks::add);
        }
        return new Page("The study's full tables", blocks);
    }

    /** An interrupted study goes on where it stopped, so its runs may come from different code. */
    private static Block facts(RunInfo run) {
        return new Paragraph("Started " + run.started() + " on " + RunFacts.machine(run) + ", with " + run.jvm()
                + (run.commit().isEmpty() ? "." : ", at commit " + run.commit() + "."));
    }
}
