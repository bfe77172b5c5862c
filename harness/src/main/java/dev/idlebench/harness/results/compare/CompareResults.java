package dev.idlebench.harness.results.compare;

import static dev.idlebench.harness.results.ResultsFile.require;

import dev.idlebench.harness.results.ResultsFile;
import dev.idlebench.harness.results.RunInfo;
import java.util.List;

/** Everything that one run measured: the content of {@code results.json}. */
public record CompareResults(int formatVersion, RunInfo run, List<Group> groups) {
    public static final ResultsFile<CompareResults> FILE =
            new ResultsFile<>("results.json", "compare", CompareResults.class, 1, CompareResults::check);

    public CompareResults(RunInfo run, List<Group> groups) {
        this(FILE.formatVersion(), run, groups);
    }

    private void check() {
        run.check();
        require(!groups.isEmpty(), "it has no groups");
        for (int g = 0; g < groups.size(); g++) {
            Group group = groups.get(g);
            String place = "groups/" + g + "/";
            group.traffic().check(place);
            require(group.tickNanos() > 0, place + "tickNanos is not positive");
            require(!group.cells().isEmpty(), place + "cells is empty");
            for (int c = 0; c < group.cells().size(); c++) {
                require(group.cells().get(c).whole(), place + "cells/" + c + " lacks measurements");
            }
        }
    }
}
