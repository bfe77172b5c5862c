package dev.idlebench.harness.results.live;

import static dev.idlebench.harness.results.ResultsFile.require;

import dev.idlebench.harness.results.ResultsFile;
import dev.idlebench.harness.results.RunInfo;
import dev.idlebench.harness.results.TrafficSummary;
import java.util.List;

/**
 * Everything that one run over real sockets measured: the content of {@code live.json}.
 *
 * @param traffic what was to be played; its span is how long each server ran
 * @param jvmArgs the servers' flags
 */
public record LiveResults(
        int formatVersion,
        RunInfo run,
        TrafficSummary traffic,
        long tickNanos,
        List<String> jvmArgs,
        List<LiveCell> cells) {
    public static final ResultsFile<LiveResults> FILE =
            new ResultsFile<>("live.json", "live", LiveResults.class, 1, LiveResults::check);

    public LiveResults(
            RunInfo run, TrafficSummary traffic, long tickNanos, List<String> jvmArgs, List<LiveCell> cells) {
        this(FILE.formatVersion(), run, traffic, tickNanos, jvmArgs, cells);
    }

    private void check() {
        run.check();
        traffic.check("");
        require(traffic.spanNanos() > 0, "traffic/spanNanos is not positive");
        require(tickNanos > 0, "tickNanos is not positive");
        require(!cells.isEmpty(), "it has no cells");
        for (int c = 0; c < cells.size(); c++) {
            require(cells.get(c).whole(), "cells/" + c + " lacks measurements");
        }
    }
}
