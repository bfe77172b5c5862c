package dev.idlebench.harness.report.compare.rank;

import dev.idlebench.harness.input.Messages;
import dev.idlebench.harness.report.page.Numbers;
import dev.idlebench.harness.results.Contender;
import dev.idlebench.harness.results.Evictions;
import dev.idlebench.harness.results.compare.Cell;
import dev.idlebench.harness.results.compare.Group;
import dev.idlebench.harness.results.compare.Status;
import java.util.Optional;

/** Whether a strategy does the same job as its rivals. One that does not could win by keeping no timer at all. */
final class Fitness {
    private static final int TICKS_ALLOWED = 3;
    /** For timers with a coarse clock of their own. */
    private static final double LATENESS_ALWAYS_ALLOWED = 3e9;

    private Fitness() {}

    /** Why a cell gets no rank although it was measured. It completes "the strategy ...". */
    static Optional<String> fault(Cell cell, Group group) {
        Contender strategy = cell.strategy();
        Evictions evictions = cell.evictions();
        if (cell.status() != Status.OK || evictions == null) {
            return Optional.empty();
        }
        double timeout = (double) group.traffic().typicalTimeoutNanos();
        double ticks = TICKS_ALLOWED * (double) group.tickNanos();
        double late = (double) strategy.lateNanos() + strategy.lateShare() * timeout;
        return beyond("lateness", late, Math.max(LATENESS_ALWAYS_ALLOWED, timeout + ticks), timeout)
                .or(() -> beyond("earliness", (double) strategy.earlyNanos(), timeout / 2 + ticks, timeout))
                .or(() -> late > ticks && evictions.overdue() > evictions.count()
                        ? Optional.of("evicted " + Numbers.count(evictions.count()) + " and ended with "
                                + Messages.count(evictions.overdue(), "connection")
                                + " overdue; this traffic is too short for its declared lateness")
                        : Optional.empty());
    }

    private static Optional<String> beyond(String error, double declared, double allowed, double timeout) {
        String bound = declared >= (double) Long.MAX_VALUE
                ? "unbounded " + error
                : "up to " + Numbers.duration(declared) + " of " + error;
        return Optional.of("declares " + bound + " at a timeout of " + Numbers.duration(timeout)
                        + ", so it does not do the same job; a rank needs at most " + Numbers.duration(allowed))
                .filter(reason -> declared > allowed);
    }
}
