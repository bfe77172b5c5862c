package dev.idlebench.harness.ops.child;

import dev.idlebench.harness.results.compare.Status;
import java.io.Serializable;
import java.util.List;

/**
 * How a {@link Trial} ended.
 *
 * @param reason why the status is not {@code OK}
 * @param nanos of an operation, in each iteration
 */
public record Timed(Status status, String reason, List<Double> nanos, double allocatedBytes) implements Serializable {
    /** A larger size is not tried once an operation costs more. */
    private static final long SLOW_NANOS = 5_000;

    /** Whether the larger sizes of its operation are to be left out. */
    public boolean endsItsSuite() {
        return status != Status.OK || nanos.get(0) > SLOW_NANOS;
    }

    /** What stands in for a size that was left out. */
    public Timed forLarger() {
        return status == Status.OK
                ? stopped(Status.TOO_SLOW, "was not run, having cost over 5 us at a smaller size")
                : this;
    }

    public static Timed stopped(Status status, String reason) {
        return new Timed(status, reason, List.of(), 0);
    }
}
