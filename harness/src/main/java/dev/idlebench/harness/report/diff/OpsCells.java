package dev.idlebench.harness.report.diff;

import dev.idlebench.harness.input.Messages;
import dev.idlebench.harness.results.compare.Cost;
import dev.idlebench.harness.results.ops.Operation;
import dev.idlebench.harness.results.ops.OpsCell;
import dev.idlebench.harness.results.ops.OpsResults;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Puts the results of {@code ops} into the form that {@code diff} needs. */
public final class OpsCells {
    private OpsCells() {}

    public static DiffRun of(String source, OpsResults results) {
        Map<String, List<DiffRun.Entry>> sections = new LinkedHashMap<>();
        results.cells().stream()
                .sorted(Comparator.comparing(OpsCell::operation).thenComparing(OpsCell::connections))
                .forEachOrdered(cell -> sections.computeIfAbsent(title(cell), key -> new ArrayList<>())
                        .add(entry(cell)));
        return new DiffRun(
                source,
                results.run(),
                "ns/op",
                sections.entrySet().stream()
                        .map(section ->
                                new DiffRun.Section(section.getKey(), Map.of(), results.jvmArgs(), section.getValue()))
                        .toList());
    }

    private static String title(OpsCell cell) {
        return cell.operation().label() + ", " + Messages.count(cell.connections(), "connection");
    }

    private static DiffRun.Entry entry(OpsCell cell) {
        Optional<Cost> cost = Optional.ofNullable(cell.cost());
        return new DiffRun.Entry(
                cell.strategy().name(),
                cell.operation() == Operation.READ,
                cell.status().label(),
                cost,
                cost.map(known -> Map.of("bytes allocated per operation", known.allocatedBytesPerEvent()))
                        .orElse(Map.of()),
                Map.of());
    }
}
