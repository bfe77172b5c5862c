package dev.idlebench.harness.report.compare;

import dev.idlebench.harness.report.Estimate;
import dev.idlebench.harness.results.Contender.Role;
import dev.idlebench.harness.results.Evictions;
import dev.idlebench.harness.results.compare.Cell;
import dev.idlebench.harness.results.compare.Memory;
import dev.idlebench.harness.results.compare.Pauses;
import dev.idlebench.harness.results.compare.Status;
import java.util.Optional;
import java.util.stream.DoubleStream;

/** A cell as the report reads it: whatever may be unknown is optional. */
record CellView(Cell cell) {
    String name() {
        return cell.strategy().name();
    }

    boolean is(Role role) {
        return cell.strategy().role() == role;
    }

    boolean isOurs() {
        return isTuned() || is(Role.CLASSIC);
    }

    boolean isTuned() {
        return is(Role.TUNED) || is(Role.LIBRARY);
    }

    boolean isRanked() {
        return cell.status() == Status.OK && !is(Role.CONTROL);
    }

    Optional<Estimate> cost() {
        return Optional.ofNullable(cell.cost()).map(Estimate::of);
    }

    /** The cost of an entry that is known to have one. */
    Estimate measured() {
        return cost().orElseThrow();
    }

    Optional<Double> lowerBound() {
        return Optional.ofNullable(cell.leastNanosPerEvent());
    }

    /** The cost, or else its lower bound. */
    Optional<Double> nanos() {
        return cost().map(Estimate::value).or(this::lowerBound);
    }

    /** What a cost axis must hold: both ends of the interval, or the lower bound. */
    DoubleStream costExtent() {
        return cost().map(cost -> DoubleStream.of(cost.low(), cost.high()))
                .orElseGet(() -> lowerBound().stream().mapToDouble(bound -> bound));
    }

    Optional<Double> allocated() {
        return Optional.ofNullable(cell.cost()).map(cost -> cost.allocatedBytesPerEvent());
    }

    Optional<Double> bytesPerConnection() {
        return Optional.ofNullable(cell.memory()).map(Memory::bytesPerConnection);
    }

    Optional<Pauses.Spread> drains() {
        return Optional.ofNullable(cell.pauses()).map(Pauses::drains);
    }

    Optional<Pauses.Spread> polls() {
        return Optional.ofNullable(cell.pauses()).map(Pauses::polls);
    }

    Optional<Evictions> evictions() {
        return Optional.ofNullable(cell.evictions());
    }

    Optional<Long> error(int percentile) {
        return evictions().flatMap(evictions -> evictions.errorNanos(percentile));
    }

    /** The 99th percentile of the error, or the 1st where that is further from the deadline, as it is for the early. */
    Optional<Long> tailError() {
        return error(1).flatMap(early -> error(99).map(late -> -early > late ? early : late));
    }

    /** The largest error in nanoseconds, early or late. */
    Optional<Double> worstError() {
        return error(0).flatMap(least -> error(100).map(most -> (double) Math.max(-least, most)));
    }

    Optional<Double> earlyShare() {
        return evictions().filter(e -> e.count() > 0).map(e -> (double) e.early() / e.count());
    }
}
