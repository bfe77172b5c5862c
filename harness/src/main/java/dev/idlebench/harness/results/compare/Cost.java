package dev.idlebench.harness.results.compare;

import java.util.List;

/**
 * Time and allocation for an event, polls included.
 *
 * @param nanosPerEvent for each fork, its measured iterations
 */
public record Cost(List<List<Double>> nanosPerEvent, double allocatedBytesPerEvent) {}
