package dev.idlebench.harness.report.diff;

import dev.idlebench.harness.results.RunInfo;
import dev.idlebench.harness.results.compare.Cost;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A run in the form that {@code diff} needs, whatever command measured it.
 *
 * @param source where it was read from
 * @param unit of its costs, such as {@code ns/event}
 */
public record DiffRun(String source, RunInfo run, String unit, List<Section> sections) {
    /**
     * Cells that were measured side by side. Those of two runs are matched by its title and their names.
     *
     * @param input what they were given, by name; where it differs, one title stands for different work
     * @param flags of the JVMs that measured them
     */
    public record Section(String title, Map<String, String> input, List<String> flags, List<Entry> entries) {}

    /**
     * One cell.
     *
     * @param control whether it holds no strategy, and so shows what else has changed
     * @param bytes figures of memory by name, which vary a little from run to run
     * @param counts figures by name that the same input and code always give
     */
    public record Entry(
            String name,
            boolean control,
            String status,
            Optional<Cost> cost,
            Map<String, Double> bytes,
            Map<String, Long> counts) {}
}
