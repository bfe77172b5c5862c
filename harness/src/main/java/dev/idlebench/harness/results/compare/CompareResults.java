package dev.idlebench.harness.results.compare;

import dev.idlebench.harness.results.Run;
import java.util.List;

/** Everything that one run measured: the content of {@code results.json}. */
public record CompareResults(int formatVersion, Run run, List<Group> groups) {
    public static final int FORMAT_VERSION = 1;

    public CompareResults(Run run, List<Group> groups) {
        this(FORMAT_VERSION, run, groups);
    }
}
