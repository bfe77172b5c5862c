package dev.idlebench.harness.report.live;

import dev.idlebench.harness.report.page.Block;
import dev.idlebench.harness.report.page.Block.Heading;
import dev.idlebench.harness.report.page.Block.Paragraph;
import dev.idlebench.harness.report.page.Numbers;
import dev.idlebench.harness.report.page.Page;
import dev.idlebench.harness.results.RunInfo;
import dev.idlebench.harness.results.TrafficSummary;
import dev.idlebench.harness.results.live.LiveResults;
import java.util.ArrayList;
import java.util.List;

/** Lays out the report of {@code live}: the verdict, then a table and a chart for each topic. */
record LivePage(LiveResults results) {
    private static final List<Paragraph> METRICS = List.of(
            new Paragraph(
                    "Error.",
                    "When the client saw the close, minus the send time of its last echoed message, minus the timeout. Delay on the way only adds to it, so a negative error proves an early close."),
            new Paragraph(
                    "Replay.",
                    "The figure to its left, from a replay in virtual time of the send times that the client achieved. A timer that reads the real clock cannot be replayed."),
            new Paragraph(
                    "Wrongly and never.",
                    "Closed before the deadline or in spite of a message sent in time; and still open a second after the latest time that the strategy allows itself."),
            new Paragraph(
                    "CPU.",
                    "Of the server's whole JVM, compiling included, from a single run: small differences between servers are noise."),
            new Paragraph(
                    "Timer, at most.",
                    "The share of that CPU inside the evictor and on a timer's own thread. It includes a read of the clock for each call, which costs more than a tuned touch."),
            new Paragraph(
                    "Wake-ups.",
                    "How often a serving thread came out of its wait, and how often it then had no I/O to do. The ticks of a timer's own thread are not counted."),
            new Paragraph(
                    "Descriptors.", "Open in the server before the traffic, at its end, and after the client left."),
            new Paragraph(
                    "Echo and client lag.",
                    "From sending a message to reading it back; and from an event's time in the trace to when the client played it."));

    Page page() {
        List<Block> blocks = new ArrayList<>(findings());
        blocks.addAll(appendix());
        return new Page("Idle eviction over real sockets", blocks);
    }

    List<Block> findings() {
        List<LiveRow> rows = LiveRow.of(results);
        LiveCharts charts = new LiveCharts(rows, conditions());
        List<Block> blocks = new ArrayList<>();
        blocks.add(new Paragraph(conditions() + ":", results.traffic().description()));
        blocks.add(new Block.Bullets(new LiveVerdict(results, rows).findings()));
        blocks.addAll(List.of(new Heading(2, "Eviction error"), LiveTables.errors(rows)));
        charts.errors().ifPresent(blocks::add);
        blocks.addAll(List.of(new Heading(2, "The server's load"), LiveTables.load(rows)));
        charts.load().ifPresent(blocks::add);
        blocks.addAll(List.of(new Heading(2, "Delays"), LiveTables.delays(rows)));
        charts.delays().ifPresent(blocks::add);
        return blocks;
    }

    private List<Block> appendix() {
        RunInfo run = results.run();
        return List.of(
                new Heading(2, "Metrics"),
                new Block.Bullets(METRICS),
                new Heading(2, "Servers"),
                new Block.Bullets(results.cells().stream()
                        .map(cell -> new Paragraph(
                                cell.strategy().name() + ":", cell.strategy().description()))
                        .distinct()
                        .toList()),
                new Paragraph("A strategy runs under the selector timing unless its row names another."),
                new Heading(2, "This run"),
                new Block.Code(run.command()),
                new Block.Bullets(List.of(
                        new Paragraph("Started:", run.started() + ", with seed " + run.seed()),
                        new Paragraph(
                                "Machine:",
                                run.cpu() + ", " + run.os() + "; client and server share " + run.cores() + " cores"),
                        new Paragraph("Server's JVM:", run.jvm() + " " + String.join(" ", results.jvmArgs())))));
    }

    private String conditions() {
        TrafficSummary traffic = results.traffic();
        return traffic.name() + ", " + Numbers.count(traffic.connections()) + " connections, timeout "
                + Numbers.duration((double) traffic.typicalTimeoutNanos()) + ", tick "
                + Numbers.duration((double) results.tickNanos()) + ", "
                + Numbers.duration((double) traffic.spanNanos()) + " a server";
    }
}
