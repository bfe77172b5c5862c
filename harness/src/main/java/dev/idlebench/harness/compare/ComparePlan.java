package dev.idlebench.harness.compare;

import java.nio.file.Path;
import java.util.List;

/**
 * Everything that a run is to measure, and how.
 *
 * @param jvmArgs the user's own, which override the defaults of the child JVMs
 */
public record ComparePlan(List<GroupPlan> groups, int forks, long seed, List<String> jvmArgs, List<Path> plugins) {}
