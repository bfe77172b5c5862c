package dev.idlebench.harness.report.compare;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.idlebench.harness.results.compare.CompareResults;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;

/** A run's groups, and the ways in which they line up for comparison. */
record RankedResults(CompareResults results, List<Ranking> rankings) {
    private static final int MOST_VERDICTS_IN_PROSE = 4;
    private static final int MOST_GROUPS_CHARTED = 6;

    static RankedResults of(CompareResults results) {
        return new RankedResults(
                results, results.groups().stream().map(Ranking::of).toList());
    }

    /** Whether it has too many groups to open with a paragraph for each. */
    boolean isLarge() {
        return rankings.size() > MOST_VERDICTS_IN_PROSE;
    }

    /** What follows the title of every page, table and chart. */
    String caveat() {
        return results.run().indicative() ? " (indicative)" : "";
    }

    List<List<Ranking>> byWorkload() {
        return split(rankings, Ranking::workload);
    }

    /** Every group, with those of a workload together. */
    List<Ranking> inOrder() {
        return byWorkload().stream().flatMap(List::stream).toList();
    }

    /** The groups of the setting that ran most workloads, then most strategies, then most connections. */
    List<Ranking> headline() {
        return split(rankings, Ranking::setting).stream().max(fullest()).orElse(List.of());
    }

    /** Whether a group gets charts of its own. In a long study one of each workload does, to keep the page light. */
    boolean isCharted(Ranking ranking) {
        return rankings.size() <= MOST_GROUPS_CHARTED
                || rankings.stream()
                        .filter(other -> other.workload().equals(ranking.workload()))
                        .max(Comparator.<Ranking, Boolean>comparing(headline()::contains)
                                .thenComparing((Ranking other) -> List.of(other), fullest()))
                        .orElseThrow()
                        .equals(ranking);
    }

    /** A workload's groups that differ only in size. */
    static List<List<Ranking>> sizeSweeps(List<Ranking> workload) {
        return sweeps(workload, ranking -> ranking.setting().timing());
    }

    /** A workload's groups that differ only in tick. */
    static List<List<Ranking>> tickSweeps(List<Ranking> workload) {
        return sweeps(
                workload,
                ranking -> List.of(ranking.setting().size(), ranking.setting().driver()));
    }

    private static List<List<Ranking>> sweeps(List<Ranking> workload, Function<Ranking, Object> fixed) {
        return split(workload, fixed).stream()
                .filter(sweep -> sweep.stream().map(Ranking::setting).distinct().count() > 1)
                .map(sweep -> sweep.stream()
                        .sorted(Comparator.comparing(
                                        (Ranking ranking) -> ranking.setting().connections())
                                .thenComparing(ranking -> ranking.setting().tickNanos()))
                        .toList())
                .toList();
    }

    private static Comparator<List<Ranking>> fullest() {
        return Comparator.<List<Ranking>>comparingInt(List::size)
                .thenComparingInt(groups -> groups.stream()
                        .mapToInt(group -> group.entries().size())
                        .sum())
                .thenComparingInt(groups -> groups.get(0).setting().connections());
    }

    /** Items with equal keys together, in the order of their first appearance. */
    static <T> List<List<T>> split(List<T> items, Function<T, Object> key) {
        return List.copyOf(items.stream()
                .collect(groupingBy(key, LinkedHashMap::new, toList()))
                .values());
    }
}
