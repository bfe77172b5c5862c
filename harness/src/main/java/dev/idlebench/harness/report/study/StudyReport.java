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
import dev.idlebench.harness.report.page.Numbers;
import dev.idlebench.harness.report.page.Page;
import dev.idlebench.harness.report.page.Paper;
import dev.idlebench.harness.report.page.Section;
import dev.idlebench.harness.report.page.TableColumns;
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
    private static final List<String> COMPARISONS = List.of(
            "cost",
            "frontier",
            "map",
            "million",
            "objects",
            "objects-million",
            "storm",
            "seed",
            "jdk",
            "collector",
            "trace");
    private static final Block INTRODUCTION = new Paragraph(
            "A server must close the connections that go silent. We replayed the same traffic against four structures for"
                    + " that job: a ring of buckets (wheel-bucket), a hierarchical wheel (wheel-hashed), a heap (heap-timer)"
                    + " and a sorted list (sorted-list). Each is tuned for speed unless its name ends in -classic. Their"
                    + " peers are other projects' timers, such as agrona and kafka. An event is an open, a message or a"
                    + " close. We found:");
    private static final List<Paragraph> LIMITS = List.of(
            new Paragraph(
                    "One machine.",
                    "The intervals cover the noise between JVMs on it. Another processor, with other caches, can give other ratios. The machine is virtual and its host is shared, so a long run can show a pause that is not the timer's."),
            new Paragraph(
                    "Virtual time.",
                    "A replay is a hot loop with no I/O, in which reading the clock and waking up are free. Only the runs on sockets and threads use the real clock."),
            new Paragraph(
                    "Made-up traffic.",
                    "All workloads but the one trace are generated, and a mean weighs them equally. The NASA trace is a quiet server's, copied thousands of times, and the workload web is fitted to the same log, so the two are not independent. compare --trace measures your own traffic."),
            new Paragraph(
                    "Our adapters.",
                    "We wrote both our strategies and the code that drives the peers. docs/peers.md says how each is driven, and why."));

    public boolean exists() {
        return CompareResults.FILE.isIn(directory.resolve("parts/cost"));
    }

    /** Writes the pages and their charts. Returns the findings for the terminal. */
    public String draw(Consumer<String> warnings) {
        List<String> files = new ArrayList<>(List.of(MARKDOWN, StoredReport.PAGE));
        files.addAll(Drawing.files("charts/*"));
        Paper paper = paper();
        Page page = paper.page();
        try (OutputDirectory out = OutputDirectory.open(directory, new FileClaim("study", files))) {
            Page.Published published = page.publish(MARKDOWN, StoredReport.PAGE);
            out.write(published.files());
            published.warnings().forEach(warnings);
        }
        return Terminal.render(List.of(paper.findings()));
    }

    private Paper paper() {
        Map<String, Part> parts = new LinkedHashMap<>();
        COMPARISONS.forEach(
                name -> parts.put(name, Part.read(directory.resolve("parts").resolve(name))));
        Function<String, Part> part = name -> requireNonNull(parts.get(name));
        OpsResults ops = OpsResults.FILE.read(directory.resolve("parts/ops"));
        LiveResults live = LiveResults.FILE.read(directory.resolve("live"));
        Part cost = part.apply("cost");
        LeadQuestions lead = new LeadQuestions(cost);
        List<Lead> threads = ThreadSamples.leads(directory.resolve("library/samples.csv"));
        List<Section> sections = List.of(
                new CostQuestion(cost).section(),
                AccuracyQuestion.section(part.apply("frontier"), cost),
                new MapQuestion(part.apply("map")).section(),
                new OpsReport().section(ops),
                lead.table(part.apply("million")),
                new LibraryQuestion(part.apply("objects"), part.apply("objects-million"), threads).section(),
                new PauseQuestion(part.apply("storm"), cost).section(),
                lead.checks(part.apply("seed"), part.apply("jdk"), part.apply("collector"), part.apply("trace"), live));

        Map<String, RunInfo> runs = new LinkedHashMap<>();
        parts.forEach((name, one) -> runs.put(name, one.run()));
        runs.put("ops", ops.run());
        runs.put("live", live.run());
        List<Block> appendix = new ArrayList<>(List.of(
                new Block.Heading(2, "What this study cannot show"),
                new Block.Bullets(LIMITS),
                new Block.Heading(2, "The full tables"),
                new Paragraph("Each part's data is in parts/, where ./idlebench report draws all its charts.")));
        parts.forEach((name, one) -> appendix.add(new Block.Folded(
                "parts/" + name, new CompareReport().tables(one.ranked().results()))));
        appendix.addAll(List.of(
                new CompareReport().legend(),
                new Block.Heading(2, "Strategies"),
                RunFacts.strategies(strategies(cost, part.apply("objects"))),
                new Block.Heading(2, "How it was measured"),
                new Paragraph("One command makes all of it. It takes the trace, and the home of the second JDK:"),
                new Block.Code("./study --trace FILE --jdk DIR"),
                new Paragraph("Each part can also be measured alone, and put in place of the earlier one."),
                new Block.Bullets(RunFacts.setting(cost.run(), "given under each table")),
                new Block.Folded("When each part ran", List.of(times(runs)))));
        return new Paper(
                "How should a server find its silent connections?"
                        + cost.ranked().caveat(),
                List.of(INTRODUCTION),
                sections,
                List.of(conditions(cost.run()), Families.chart(cost)),
                appendix);
    }

    private static Block conditions(RunInfo run) {
        return new Paragraph(
                "Seeded traffic is replayed against each timer in virtual time, in "
                        + Messages.count(run.forks(), "JVM")
                        + " of its own, on " + run.cores() + " " + run.cpu()
                        + " cores. Figures in brackets are 95% intervals, and a mean is geometric."
                        + " A tick is the precision asked of a timer, and the deadline driver wakes a timer exactly when it asks to be woken."
                        + " Of the workloads, chatty and churn are busy, heartbeat and mixed only ping, and web is like browsers.");
    }

    /** An interrupted study goes on where it stopped, so its parts may come from different code. */
    private static Block times(Map<String, RunInfo> runs) {
        return new TableColumns<Map.Entry<String, RunInfo>>()
                .text("part", Map.Entry::getKey)
                .text("commit", run -> run.getValue().commit())
                .text("started", run -> run.getValue().started())
                .text("seconds", run -> Numbers.count(run.getValue().seconds()))
                .table(3, List.copyOf(runs.entrySet()));
    }

    private static List<Contender> strategies(Part bare, Part inObjects) {
        return Stream.concat(
                        bare.plain().get(0).entries().stream(),
                        inObjects.first().entries().stream().filter(entry -> entry.is(Contender.Role.LIBRARY)))
                .map(entry -> entry.cell().strategy())
                .toList();
    }
}
