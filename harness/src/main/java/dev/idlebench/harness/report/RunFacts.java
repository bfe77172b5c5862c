package dev.idlebench.harness.report;

import static java.util.stream.Collectors.joining;

import dev.idlebench.harness.report.page.Block;
import dev.idlebench.harness.report.page.Block.Paragraph;
import dev.idlebench.harness.report.page.Numbers;
import dev.idlebench.harness.results.Contender;
import dev.idlebench.harness.results.RunInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;

/** The end of a page: what ran, where, and from which code. */
public final class RunFacts {
    private RunFacts() {}

    public static List<Block> of(List<Contender> strategies, RunInfo run, String flags) {
        List<Paragraph> facts = new ArrayList<>();
        facts.add(new Paragraph("Started:", run.started() + ", and took " + Numbers.count(run.seconds()) + " s"));
        facts.addAll(setting(run, flags));
        return List.of(
                new Block.Heading(2, "Strategies"),
                strategies(strategies),
                new Block.Heading(2, "This run"),
                new Block.Code(run.command()),
                new Block.Bullets(facts));
    }

    public static Block strategies(List<Contender> strategies) {
        return new Block.Bullets(
                strategies.stream().map(RunFacts::describe).distinct().toList());
    }

    private static Paragraph describe(Contender strategy) {
        return new Paragraph(
                strategy.name(), "(" + strategy.role().name().toLowerCase(Locale.ROOT) + ") " + strategy.description());
    }

    public static List<Paragraph> setting(RunInfo run, String flags) {
        List<Paragraph> facts = new ArrayList<>();
        facts.add(new Paragraph("Seed:", String.valueOf(run.seed())));
        facts.add(new Paragraph("Forks:", run.forks() + (run.indicative() ? " (indicative)" : "")));
        facts.add(new Paragraph("Machine:", run.cpu() + ", " + run.cores() + " cores, " + run.os()));
        facts.add(new Paragraph("JVM:", run.jvm()));
        facts.add(new Paragraph("JVM flags:", flags));
        facts.add(new Paragraph(
                "Libraries:",
                new TreeMap<>(run.libraries())
                        .entrySet().stream()
                                .map(library -> library.getKey() + " " + library.getValue())
                                .collect(joining(", "))));
        facts.add(new Paragraph("Commit:", run.commit().isEmpty() ? "not recorded" : run.commit()));
        new TreeMap<>(run.plugins())
                .forEach((jar, checksum) -> facts.add(new Paragraph("Plugin:", jar + ", SHA-256 " + checksum)));
        return facts;
    }
}
