package dev.idlebench.harness.compare;

import dev.idlebench.harness.fork.RunSetup;
import java.util.List;

/** Everything that a run is to measure, and how. */
public record ComparePlan(List<GroupPlan> groups, RunSetup setup) {}
