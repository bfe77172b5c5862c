package dev.idlebench.harness.results.compare;

import java.util.List;

/**
 * Time and allocation for an event, polls included.
 *
 * @param nanosPerEvent for each fork, its measured iterations
 */
public record Cost(List<List<Double>> nanosPerEvent, double allocatedBytesPerEvent) {
    /** Whether it has forks, and each of them times that a run can give. */
    public boolean whole() {
        return !nanosPerEvent.isEmpty()
                && nanosPerEvent.stream()
                        .allMatch(fork -> !fork.isEmpty() && fork.stream().allMatch(Cost::isTime));
    }

    static boolean isTime(double nanos) {
        return nanos > 0 && Double.isFinite(nanos);
    }
}
