package dev.idlebench.harness.report;

import dev.idlebench.harness.input.ShellWords;
import dev.idlebench.harness.report.page.Block;
import dev.idlebench.harness.results.RunInfo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Writes the commands that measure a part of a run again.
 *
 * @param subcommand that the options belong to
 */
public record Rerun(RunInfo run, String subcommand) {
    private static final Set<String> COMMA_LISTS =
            Set.of("--workload", "--connections", "--strategy", "--tick", "--driver");
    private static final String OUT = "--out";

    /**
     * The command for the union of some groups, each given by its options. Groups that differ in more than comma lists
     * get a command each. There is none if the options of any were not recorded.
     */
    public List<Block> of(List<Map<String, List<String>>> groups) {
        if (groups.stream().anyMatch(Map::isEmpty)) {
            return List.of();
        }
        Map<Object, Map<String, List<String>>> unions = new LinkedHashMap<>();
        for (Map<String, List<String>> options : groups) {
            Map<String, List<String>> fixed = new HashMap<>(options);
            fixed.replaceAll((option, values) -> COMMA_LISTS.contains(option) ? List.of() : values);
            Map<String, List<String>> union = unions.computeIfAbsent(fixed, key -> new LinkedHashMap<>(options));
            COMMA_LISTS.forEach(option -> union.computeIfPresent(
                    option,
                    (key, values) -> Stream.concat(values.stream(), options.getOrDefault(key, List.of()).stream())
                            .distinct()
                            .toList()));
        }
        return unions.values().stream()
                .map(union -> elsewhere(arguments(union)))
                .toList();
    }

    /** The run's own command. */
    public Block whole() {
        List<String> arguments = new ArrayList<>(ShellWords.arguments(run.command()));
        int out = arguments.indexOf(OUT);
        if (out >= 0) {
            arguments.subList(out, Math.min(out + 2, arguments.size())).clear();
        }
        arguments.removeIf(argument -> argument.startsWith(OUT + "="));
        return elsewhere(arguments);
    }

    private List<String> arguments(Map<String, List<String>> options) {
        List<String> arguments = new ArrayList<>(List.of(subcommand));
        options.forEach((option, values) -> {
            if (values.isEmpty()) {
                arguments.add(option);
                return;
            }
            for (String value : COMMA_LISTS.contains(option) ? List.of(String.join(",", values)) : values) {
                arguments.addAll(value.startsWith("-") ? List.of(option + "=" + value) : List.of(option, value));
            }
        });
        return arguments;
    }

    /** The directory is named after this run and the command, so it is neither this report's nor another table's. */
    private Block elsewhere(List<String> arguments) {
        int name = List.of(run.started(), run.command(), arguments).hashCode();
        List<String> all = new ArrayList<>(arguments);
        all.addAll(List.of(OUT, "idlebench-report-" + Integer.toUnsignedString(name, Character.MAX_RADIX)));
        return new Block.Code(ShellWords.command(all));
    }
}
