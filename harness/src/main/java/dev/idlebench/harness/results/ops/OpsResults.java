package dev.idlebench.harness.results.ops;

import dev.idlebench.harness.results.ResultsFile;
import dev.idlebench.harness.results.RunInfo;
import dev.idlebench.harness.results.compare.Cost;
import dev.idlebench.harness.results.compare.Status;
import java.util.List;
import java.util.Map;

/**
 * Everything that one run measured: the content of {@code ops.json}.
 *
 * @param options those of {@code ops} that measure it all again
 */
public record OpsResults(
        int formatVersion, RunInfo run, List<String> jvmArgs, Map<String, List<String>> options, List<OpsCell> cells) {
    public static final ResultsFile<OpsResults> FILE =
            new ResultsFile<>("ops.json", "ops", OpsResults.class, 1, OpsResults::check);

    private void check() {
        run.check();
        ResultsFile.require(!cells.isEmpty(), "it has no cells");
        for (int c = 0; c < cells.size(); c++) {
            OpsCell cell = cells.get(c);
            Cost cost = cell.cost();
            boolean whole = cell.status() == Status.OK ? cost != null && cost.whole() : cost == null;
            ResultsFile.require(whole && cell.connections() > 0, "cells/" + c + " lacks measurements");
        }
    }
}
