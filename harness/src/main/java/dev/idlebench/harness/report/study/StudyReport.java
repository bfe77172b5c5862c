package dev.idlebench.harness.report.study;

import static java.util.Objects.requireNonNull;

import dev.idlebench.harness.input.Messages;
import dev.idlebench.harness.output.FileClaim;
import dev.idlebench.harness.output.OutputDirectory;
import dev.idlebench.harness.report.RunFacts;
import dev.idlebench.harness.report.StoredReport;
import dev.idlebench.harness.report.compare.CompareReport;
import dev.idlebench.harness.report.ops.OpsReport;
import dev.idlebench.harness.report.page.Block;
import dev.idlebench.harness.report.page.Block.Paragraph;
import dev.idlebench.harness.report.page.Drawing;
import dev.idlebench.harness.report.page.Page;
import dev.idlebench.harness.report.page.Paper;
import dev.idlebench.harness.report.page.Section;
import dev.idlebench.harness.report.page.Terminal;
import dev.idlebench.harness.results.Contender;
import dev.idlebench.harness.results.RunInfo;
import dev.idlebench.harness.results.compare.CompareResults;
import dev.idlebench.harness.results.live.LiveResults;
import dev.idlebench.harness.results.ops.OpsResults;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** The study as a short paper, from the runs that {@code ./study} leaves in a directory. */
public record StudyReport(Path directory) {
    private static final String MARKDOWN = "README.md";
    private static final List<String> COMPARISONS =
            List.of("cost", "frontier", "map", "million", "objects", "storm", "seed", "jdk", "trace");

    public boolean exists() {
        return CompareResults.FILE.isIn(directory.resolve("parts/cost"));
    }

    /** Writes the pages and their charts. Returns the findings for the terminal. */
    public String draw(Consumer<String> warnings) {
        List<String> files = new ArrayList<>(List.of(MARKDOWN, StoredReport.PAGE));
        files.addAll(Drawing.files("charts/*"));
        Page page = paper().page();
        try (OutputDirectory out = OutputDirectory.open(directory, new FileClaim("study", files))) {
            Page.Published published = page.publish(MARKDOWN, StoredReport.PAGE);
            out.write(published.files());
            published.warnings().forEach(warnings);
        }
        return Terminal.render(page.blocks().subList(0, 1));
    }

    private Paper paper() {
        Map<String, Part> parts = new LinkedHashMap<>();
        COMPARISONS.forEach(
                name -> parts.put(name, Part.read(directory.resolve("parts").resolve(name))));
        Function<String, Part> part = name -> requireNonNull(parts.get(name));
        OpsResults ops = OpsResults.FILE.read(directory.resolve("parts/ops"));
        LiveResults live = LiveResults.FILE.read(directory.resolve("live"));
        Part cost = part.apply("cost");
        CostQuestions costs = new CostQuestions(cost);
        List<Section> sections = List.of(
                costs.cost(),
                TimerQuestions.accuracy(part.apply("frontier")),
                TimerQuestions.map(part.apply("map")),
                new OpsReport().section(ops),
                costs.table(part.apply("million")),
                ServerQuestions.objects(
                        part.apply("objects"), ThreadSamples.leads(directory.resolve("library/samples.csv"))),
                TimerQuestions.pauses(part.apply("storm")),
                ServerQuestions.checks(cost, part.apply("seed"), part.apply("jdk"), part.apply("trace"), live));

        List<Block> appendix = new ArrayList<>(
                List.of(
                        new Block.Heading(2, "The full tables"),
                        new Paragraph(
                                "Each part's data is in parts/, where ./idlebench report draws all its charts. The runs on sockets and threads have pages of their own, in live/ and library/.")));
        parts.forEach((name, one) -> appendix.add(new Block.Folded(
                "parts/" + name, new CompareReport().tables(one.ranked().results()))));
        appendix.add(new CompareReport().legend());
        appendix.addAll(RunFacts.of(
                strategies(cost, part.apply("objects")),
                cost.run(),
                String.join(" ", cost.first().group().jvmArgs())));
        return new Paper(
                "How should a server find its silent connections?"
                        + cost.ranked().caveat(),
                sections,
                List.of(conditions(cost.run()), costs.families()),
                appendix);
    }

    private static Block conditions(RunInfo run) {
        return new Paragraph("Seeded traffic is replayed against each timer in virtual time, in "
                + Messages.count(run.forks(), "JVM")
                + " of its own, on " + run.cores() + " " + run.cpu()
                + " cores. Figures in brackets are 95% intervals. A peer is another"
                + " project's timer, and a tick is the precision asked of a timer. ./study measures all of it again.");
    }

    private static List<Contender> strategies(Part bare, Part inObjects) {
        return Stream.concat(
                        bare.plain().get(0).entries().stream(),
                        inObjects.first().entries().stream().filter(entry -> entry.is(Contender.Role.LIBRARY)))
                .map(entry -> entry.cell().strategy())
                .toList();
    }
}
