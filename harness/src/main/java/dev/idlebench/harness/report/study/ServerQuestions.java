package dev.idlebench.harness.report.study;

import static java.util.stream.Collectors.joining;

import dev.idlebench.harness.input.Messages;
import dev.idlebench.harness.report.Estimate;
import dev.idlebench.harness.report.Rerun;
import dev.idlebench.harness.report.chart.Title;
import dev.idlebench.harness.report.compare.SweepSummary;
import dev.idlebench.harness.report.live.LiveReport;
import dev.idlebench.harness.report.page.Block;
import dev.idlebench.harness.report.page.Block.Paragraph;
import dev.idlebench.harness.report.page.Numbers;
import dev.idlebench.harness.report.page.Section;
import dev.idlebench.harness.results.live.LiveResults;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The questions that a sceptic asks of figures from a replay. */
final class ServerQuestions {
    static final String LIBRARY = "idle-connections";

    private static final String CREDIT = "NASA-HTTP was collected by Jim Dumoulin of the Kennedy Space Center, and"
            + " contributed to the Internet Traffic Archive by Martin Arlitt and Carey Williamson.";

    private ServerQuestions() {}

    static Section objects(Part part, List<Lead> threads) {
        List<Lead> leads = new ArrayList<>(part.groups().stream()
                .map(group -> new Lead(group.workload() + ", in objects", Part.leadOverPeers(List.of(group), LIBRARY)))
                .toList());
        leads.addAll(threads);
        Lead mean = new Lead("", Part.leadOverPeers(part.groups(), LIBRARY));
        DoubleSummaryStatistics onThreads = threads.stream()
                .flatMap(lead -> lead.ratio().stream())
                .mapToDouble(Estimate::value)
                .summaryStatistics();
        String losses = leads.stream()
                .filter(Lead::isLoss)
                .map(lead -> lead.label() + " ("
                        + Numbers.fixed(lead.ratio().orElseThrow().value()) + "×)")
                .collect(joining("; "));
        return new Section(
                "What is left of it in a server's connection objects, and on threads?",
                Optional.of(Lead.chart(
                        "objects",
                        new Title(
                                "The library against the fastest peer",
                                part.first().setting().label() + part.ranked().caveat()),
                        "Whole workloads in 256-byte objects on one thread, and then single calls against the timers that are also safe on any thread.",
                        leads)),
                new Paragraph(
                        "At " + part.first().setting().size() + ", the library is " + mean.times() + " as fast as "
                                + Part.fastestPeers(part.groups()) + ". Against the thread-safe timers its calls are "
                                + Numbers.fixed(onThreads.getMin()) + " to " + Numbers.fixed(onThreads.getMax())
                                + " times as fast.",
                        (losses.isEmpty() ? "No loss is beyond the noise." : "It loses " + losses + ".")
                                + " Reading the object costs more than any good timer does. In objects the peers run on one thread and take no lock, where the library takes one to add, cancel and evict."
                                + " The thread-safe timers are Jetty's IdleTimeout, Netty's HashedWheelTimer and the JDK's ScheduledThreadPoolExecutor."),
                List.of(part.command(), new Block.Code("mvn -Plibrary-benchmark -pl in-objects -am -DskipTests test")));
    }

    static Section checks(Part usual, Part seed, Part jdk, Part trace, LiveResults live) {
        Lead base = lead("seed " + usual.run().seed() + ", " + java(usual), usual);
        List<Lead> others = List.of(
                lead("seed " + seed.run().seed(), seed),
                lead(java(jdk), jdk),
                lead(trace.first().workload(), trace));
        List<Lead> leads = Stream.concat(Stream.of(base), others.stream()).toList();
        List<Block> below = new ArrayList<>(List.of(
                new Block.Bullets(new LiveReport().findings(live)),
                seed.command(),
                new Paragraph("With JAVA_HOME set to " + java(jdk) + ":"),
                jdk.command(),
                trace.command(),
                new Rerun(live.run(), LiveResults.FILE.command()).whole()));
        below.add(new Block.Folded(
                "How the trace was read and overlaid",
                List.of(new Paragraph(String.join(" ", trace.first().traffic().notes())))));
        return new Section(
                "Does it hold on another seed, on real traffic, on another JDK and on real sockets?",
                Optional.of(Lead.chart(
                        "checks",
                        new Title(
                                CostQuestions.WHEEL + "'s lead over " + CostQuestions.PEER + ", checked",
                                usual.first().setting().label() + usual.ranked().caveat()),
                        "The first three rows are geometric means over the same workloads.",
                        leads)),
                new Paragraph(
                        CostQuestions.WHEEL + "'s lead of " + base.times() + " over " + CostQuestions.PEER + " is "
                                + others.stream()
                                        .map(lead -> lead.times() + " on " + lead.label())
                                        .collect(joining(", "))
                                + ".",
                        "On that trace " + SweepSummary.outcome(trace.first()) + ", and the rival to beat is "
                                + Part.fastestPeers(trace.groups()) + ". "
                                + (trace.first().workload().startsWith("nasa") ? CREDIT + " " : "")
                                + "On real sockets, at "
                                + Messages.count(live.traffic().connections(), "connection") + ":"),
                below);
    }

    private static Lead lead(String label, Part part) {
        return new Lead(label, Part.lead(part.groups(), CostQuestions.WHEEL, CostQuestions.PEER));
    }

    private static String java(Part part) {
        return "JDK " + part.run().jvm().replaceFirst(".*? VM (\\d+).*", "$1");
    }
}
