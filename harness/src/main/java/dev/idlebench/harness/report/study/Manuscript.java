package dev.idlebench.harness.report.study;

import static java.util.stream.Collectors.joining;

import dev.idlebench.harness.report.RunFacts;
import dev.idlebench.harness.report.page.Block;
import dev.idlebench.harness.report.page.Block.Heading;
import dev.idlebench.harness.report.page.Markdown;
import dev.idlebench.harness.report.page.Numbers;
import dev.idlebench.harness.report.page.Page;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Fills the holes in an author's Markdown, and checks its claims. The README beside paper.md has the syntax. */
final class Manuscript {
    private static final Pattern OPTIONAL = Pattern.compile("(?s)\\{\\{(if [^}]+)}}(.*?)\\{\\{endif}}");
    private static final Pattern CLAIM_OR_HOLE =
            Pattern.compile("\\{\\{claim ([^}]+)}}(.*?)\\{\\{end}}|\\{\\{([^}]+)}}");
    private static final Pattern EXHIBIT =
            Pattern.compile("(?s)\\{\\{((?:chart|ratios|families|table|command) [^}]+)}}(.*)");
    private static final Pattern CONDITION = Pattern.compile("(.+) ([<>]) (.+)");
    private static final Pattern WRAPPED_LINE = Pattern.compile("\n(?!- |\\||\\d+\\. ) *");

    private final Path directory;
    private final Map<String, StudyRun> runs = new TreeMap<>();
    private final List<String> faults = new ArrayList<>();

    /** For the runs in {@code directory}. */
    Manuscript(Path directory) {
        this.directory = directory;
    }

    /** The first paragraph is the title. */
    Page page(String markdown) {
        String kept = OPTIONAL.matcher(markdown.replace("\r\n", "\n"))
                .replaceAll(span -> isPresent(span.group(1)) ? Matcher.quoteReplacement(span.group(2)) : "");
        List<String> paragraphs = List.of(kept.strip().split("\n{2,}", -1));
        return new Page(
                paragraphs.get(0).replaceFirst("^# ", ""),
                paragraphs.stream().skip(1).map(this::block).toList());
    }

    /** The runs that it has quoted, by name. */
    List<StudyRun> runs() {
        return List.copyOf(runs.values());
    }

    /** The claims that failed, and the holes that had no data. */
    List<String> faults() {
        return List.copyOf(faults);
    }

    private Block block(String paragraph) {
        if (paragraph.startsWith("## ")) {
            return new Heading(2, paragraph.substring("## ".length()));
        }
        Matcher exhibit = EXHIBIT.matcher(paragraph);
        if (!exhibit.matches()) {
            return new Block.Prose(fill(WRAPPED_LINE.matcher(paragraph).replaceAll(" "), Markdown::escape));
        }
        try {
            List<String> lines = exhibit.group(2)
                    .strip()
                    .lines()
                    .map(line -> fill(line, text -> text))
                    .toList();
            return new Exhibits(query(exhibit.group(1)), lines, this::query).block();
        } catch (NoDataException e) {
            return new Block.Prose(missing(exhibit.group(1), e));
        }
    }

    private String fill(String text, UnaryOperator<String> escape) {
        return CLAIM_OR_HOLE
                .matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(
                        found.group(3) == null
                                ? claim(found.group(1), found.group(2), escape)
                                : hole(found.group(3), escape)));
    }

    private String hole(String hole, UnaryOperator<String> escape) {
        try {
            return escape.apply(words(hole));
        } catch (NoDataException e) {
            return missing(hole, e);
        }
    }

    private String words(String hole) {
        if (hole.startsWith("about ")) {
            return quantity(hole.substring("about ".length())).brief();
        }
        Query query = query(hole);
        return switch (query.verb()) {
            case "machine" -> RunFacts.machine(query.run().run());
            case "jvm" -> query.run().run().jvm();
            case "share" -> Numbers.percent(1 / query.meanSpeed().value());
            case "each" ->
                query.values(query.argument(0)).stream()
                        .map(value -> CsvWords.value(query.argument(0), value))
                        .collect(joining(", "));
            default -> Quantity.of(query).text();
        };
    }

    /** The text is withheld unless every condition holds. */
    private String claim(String conditions, String text, UnaryOperator<String> escape) {
        for (String condition : conditions.split("\\s*;\\s*", -1)) {
            Optional<String> objection = objection(condition);
            if (objection.isPresent()) {
                return fault(
                        "A claim is left out here, because this data does not bear it out", condition, objection.get());
            }
        }
        return fill(text, escape);
    }

    private Optional<String> objection(String condition) {
        Matcher sides = CONDITION.matcher(condition);
        if (!sides.matches()) {
            return Optional.of("that is no comparison");
        }
        try {
            Quantity left = quantity(sides.group(1));
            Quantity right = quantity(sides.group(3));
            boolean holds = sides.group(2).equals(">") ? left.exceeds(right) : right.exceeds(left);
            return holds ? Optional.empty() : Optional.of("the data gives " + left.text() + " against " + right.text());
        } catch (NoDataException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }

    private String missing(String hole, NoDataException e) {
        return fault("A figure is missing here", hole, String.valueOf(e.getMessage()));
    }

    private String fault(String lead, String need, String cause) {
        faults.add(need + ", but " + cause);
        return "\\[**" + lead + ".** It needs `" + need + "`, but " + Markdown.escape(cause) + ".\\]";
    }

    private Quantity quantity(String text) {
        return CsvWords.isNumber(text) ? Quantity.exactly(Double.parseDouble(text), text) : Quantity.of(query(text));
    }

    private boolean isPresent(String condition) {
        return Stream.of(condition.split(" ", -1)[1].split(",", -1))
                        .map(this::place)
                        .allMatch(Files::exists)
                && !query(condition).rows().isEmpty();
    }

    private Query query(String text) {
        return Query.parse(text, name -> runs.computeIfAbsent(name, this::read));
    }

    /** Two names with a comma stand for the fit of a timed run to a counted one. */
    private StudyRun read(String name) {
        String[] parts = name.split(",", 2);
        return parts.length == 1
                ? StudyRun.read(name, place(name))
                : StudyRun.fit(name, place(parts[0]), place(parts[1]));
    }

    /** A run that has a page of its own stands beside {@code parts}. */
    private Path place(String run) {
        Path own = directory.resolve(run);
        return Files.exists(own) ? own : directory.resolve("parts").resolve(run);
    }
}
