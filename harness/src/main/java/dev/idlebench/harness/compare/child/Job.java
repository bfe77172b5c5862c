package dev.idlebench.harness.compare.child;

import dev.idlebench.harness.replay.Driver;
import java.io.Serializable;
import java.util.List;

/** What a child JVM is to measure. Files are named by their paths. */
public record Job(String strategy, List<String> plugins, boolean inObjects, String traceFile, Driver driver, long tick)
        implements Serializable {}
