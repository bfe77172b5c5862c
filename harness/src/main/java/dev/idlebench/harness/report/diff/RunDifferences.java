package dev.idlebench.harness.report.diff;

import static java.util.stream.Collectors.joining;

import dev.idlebench.harness.input.Messages;
import dev.idlebench.harness.input.ShellWords;
import dev.idlebench.harness.report.diff.Matching.Both;
import dev.idlebench.harness.report.page.Block.Paragraph;
import dev.idlebench.harness.results.RunInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What differs in how two runs were made: the machine, the JVM and the code. */
final class RunDifferences {
    private static final int SHORT_CHECKSUM = 12;

    private final List<Paragraph> notes = new ArrayList<>();
    private final List<String> same = new ArrayList<>();

    private RunDifferences() {}

    static List<Paragraph> of(RunInfo a, RunInfo b, List<Both<DiffRun.Section>> sections) {
        RunDifferences found = new RunDifferences();
        found.add("machine", contrast(machine(a), machine(b)));
        found.add("JVM", contrast(a.jvm(), b.jvm()));
        if (!sections.isEmpty()) {
            found.add(
                    "JVM flags",
                    sections.stream().flatMap(RunDifferences::flags).distinct());
        }
        found.add("seed", contrast(a.seed(), b.seed()));
        found.add("forks", contrast(a.forks(), b.forks()));
        found.add("libraries", libraries(a.libraries(), b.libraries()));
        found.add("commit", commit(a.commit(), b.commit()));
        if (hasPlugins(a) || hasPlugins(b)) {
            found.add("plugins", plugins(a, b));
        }
        if (!found.same.isEmpty()) {
            found.notes.add(new Paragraph("The same in both:", String.join(", ", found.same) + "."));
        }
        return found.notes;
    }

    private void add(String topic, Stream<String> differences) {
        String text = differences.collect(joining("; "));
        if (text.isEmpty()) {
            same.add(topic);
        } else {
            notes.add(new Paragraph(Character.toUpperCase(topic.charAt(0)) + topic.substring(1) + ":", text + "."));
        }
    }

    private static Stream<String> contrast(Object a, Object b) {
        return a.equals(b) ? Stream.empty() : Stream.of(a + " in A and " + b + " in B");
    }

    private static String machine(RunInfo run) {
        return run.cpu() + " (" + Messages.count(run.cores(), "core") + ", " + run.os() + ")";
    }

    private static Stream<String> flags(Both<DiffRun.Section> section) {
        Matching<String> flags = Matching.of(section.a().flags(), section.b().flags(), flag -> flag);
        return contrast(words(flags.onlyA()), words(flags.onlyB()));
    }

    private static String words(List<String> flags) {
        return flags.isEmpty() ? "nothing" : String.join(" ", flags);
    }

    private static Stream<String> libraries(Map<String, String> a, Map<String, String> b) {
        return Stream.concat(a.keySet().stream(), b.keySet().stream())
                .distinct()
                .sorted()
                .flatMap(name -> contrast(a.getOrDefault(name, "absent"), b.getOrDefault(name, "absent"))
                        .map(text -> name + " " + text));
    }

    private static Stream<String> commit(String a, String b) {
        if (Stream.of(a, b).noneMatch(commit -> commit.isEmpty() || commit.endsWith("-dirty"))) {
            return contrast(a, b);
        }
        String first = a.isEmpty() ? "unknown" : a;
        String both = contrast(first, b.isEmpty() ? "unknown" : b).findAny().orElse(first + " in both");
        return Stream.of(both + ", so the code may differ");
    }

    /** Older results have no checksums, and only their command tells of a plugin. */
    private static boolean hasPlugins(RunInfo run) {
        return !run.plugins().isEmpty()
                || ShellWords.arguments(run.command()).stream()
                        .anyMatch(argument -> argument.matches("--plugin(=.*)?"));
    }

    private static Stream<String> plugins(RunInfo a, RunInfo b) {
        if (Stream.of(a, b).anyMatch(run -> hasPlugins(run) && run.plugins().isEmpty())) {
            return Stream.of("not all checksums were recorded, so they may differ");
        }
        // A jar that has only moved is the same jar.
        Matching<Map.Entry<String, String>> byContent = Matching.of(jars(a), jars(b), Map.Entry::getValue);
        Matching<Map.Entry<String, String>> byPath =
                Matching.of(byContent.onlyA(), byContent.onlyB(), Map.Entry::getKey);
        return Stream.of(
                        byPath.both().stream()
                                .map(jar -> jar.a().getKey() + " changed from " + checksum(jar.a()) + " to "
                                        + checksum(jar.b())),
                        byPath.onlyA().stream().map(jar -> jar.getKey() + " (" + checksum(jar) + ") only in A"),
                        byPath.onlyB().stream().map(jar -> jar.getKey() + " (" + checksum(jar) + ") only in B"))
                .flatMap(texts -> texts);
    }

    private static List<Map.Entry<String, String>> jars(RunInfo run) {
        return List.copyOf(new TreeMap<>(run.plugins()).entrySet());
    }

    private static String checksum(Map.Entry<String, String> jar) {
        return jar.getValue()
                .substring(0, Math.min(SHORT_CHECKSUM, jar.getValue().length()));
    }
}
