package dev.idlebench.harness.compare;

import static java.util.Objects.requireNonNull;

import dev.idlebench.harness.compare.ChildJvms.Fork;
import dev.idlebench.harness.compare.child.AuditFinding;
import dev.idlebench.harness.compare.child.ForkReport;
import dev.idlebench.harness.compare.child.Job;
import dev.idlebench.harness.compare.child.Watchdog;
import dev.idlebench.harness.input.RunFailedException;
import dev.idlebench.harness.process.ChildJvmGate;
import dev.idlebench.harness.results.Contender;
import dev.idlebench.harness.results.Evictions;
import dev.idlebench.harness.results.TrafficSummary;
import dev.idlebench.harness.results.compare.Cell;
import dev.idlebench.harness.results.compare.Cost;
import dev.idlebench.harness.results.compare.Pauses;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.HdrHistogram.Histogram;

/** The measurement of one cell: an audit, then forks for as long as the strategy stays sound. */
final class CellRun {
    // The audit stops a slow strategy by itself; this is for a JVM that cannot even do that.
    private static final Duration AUDIT_PATIENCE = Duration.ofDays(1);
    private static final Duration FORK_PATIENCE = Duration.ofSeconds(60);
    private static final int REPLAYS_OF_PATIENCE = 30;
    private static final long LONG_REPLAY_NANOS = 500_000_000;
    // Short replays are timed several at once, so that reading the clock is no part of the result.
    private static final long STEPS_TO_TIME = 10_000;
    private static final long BYTES_OF_COPIES = 16 << 20;
    private static final MathContext DIGITS = new MathContext(5);

    private final ChildJvmGate gate;
    private final ChildJvms children;
    private final Job job;
    private final TrafficSummary traffic;
    private final Contender contender;
    private final List<Fork> forks = new ArrayList<>();
    private AuditFinding finding = new AuditFinding.Failed("was not audited");

    CellRun(ChildJvmGate gate, ChildJvms children, Job job, TrafficSummary traffic, Contender contender) {
        this.gate = gate;
        this.children = children;
        this.job = job;
        this.traffic = traffic;
        this.contender = contender;
    }

    String name() {
        return contender.name();
    }

    void audit() throws IOException, InterruptedException {
        attempt(() -> children.audit(job), AUDIT_PATIENCE);
    }

    void fork() throws IOException, InterruptedException {
        if (finding instanceof AuditFinding.Sound sound) {
            int iterations = sound.replayNanos() > LONG_REPLAY_NANOS ? 1 : 3;
            attempt(
                    () -> {
                        forks.add(children.fork(job, copies(sound), iterations));
                        return sound;
                    },
                    FORK_PATIENCE.plusNanos(REPLAYS_OF_PATIENCE * sound.replayNanos()));
        }
    }

    Cell cell() {
        if (finding instanceof AuditFinding.Failed failed) {
            return Cell.failed(contender, failed.reason());
        }
        if (finding instanceof AuditFinding.TooSlow slow) {
            return Cell.tooSlow(contender, slow.reason(), slow.leastNanosPerEvent());
        }
        AuditFinding.Sound sound = (AuditFinding.Sound) finding;
        Cost cost = cost(copies(sound) * traffic.timedEvents());
        double limit = (double) Watchdog.NANOS_PER_STEP * (double) steps(sound) / (double) traffic.events();
        if (cost.nanosPerEvent().stream().flatMap(List::stream).allMatch(nanos -> nanos > limit)) {
            return Cell.tooSlow(contender, Watchdog.TOO_SLOW, limit);
        }
        Pauses pauses =
                sound.evictions() == null ? null : new Pauses(spread(ForkReport::drains), spread(ForkReport::polls));
        return Cell.ok(contender, cost, sound.memory(), pauses, sound.evictions());
    }

    private void attempt(Callable<AuditFinding> child, Duration patience) throws IOException, InterruptedException {
        try {
            finding = gate.run(child, patience);
        } catch (TimeoutException e) {
            finding = new AuditFinding.TooSlow("hung", Watchdog.NANOS_PER_STEP);
        } catch (ExecutionException e) {
            if (!(e.getCause() instanceof ChildJvms.Died died)) {
                throw new IOException("cannot run a child JVM: " + e.getCause(), e);
            }
            finding = new AuditFinding.Failed(requireNonNull(died.getMessage()));
        }
        // The control has no faults of its own, so every strategy would be blamed for this one.
        if (contender.role() == Contender.Role.CONTROL && finding instanceof AuditFinding.Failed failed) {
            throw new RunFailedException("nothing can be measured, since even the control " + failed.reason()
                    + "; check --jvm-args and the machine's free memory");
        }
    }

    private long steps(AuditFinding.Sound sound) {
        Evictions evictions = sound.evictions();
        return traffic.events() + (evictions == null ? 0 : evictions.wakeups());
    }

    private int copies(AuditFinding.Sound sound) {
        long affordable = BYTES_OF_COPIES / (sound.memory().retainedBytes() + 1024);
        return (int) Math.max(1, Math.min(STEPS_TO_TIME / steps(sound), affordable));
    }

    private Cost cost(long eventsPerInvocation) {
        List<List<Double>> samples = forks.stream()
                .map(fork -> fork.nanos().stream()
                        .map(nanos -> rounded(nanos / (double) eventsPerInvocation))
                        .toList())
                .toList();
        double allocated = forks.stream()
                .mapToDouble(fork -> fork.report().allocatedBytesPerEvent())
                .average()
                .orElseThrow();
        return new Cost(samples, rounded(allocated));
    }

    private Pauses.Spread spread(Function<ForkReport, Histogram> part) {
        List<Histogram> histograms = forks.stream().map(Fork::report).map(part).toList();
        List<Long> maxima = histograms.stream().map(Histogram::getMaxValue).toList();
        return new Pauses.Spread(least(histograms, 50), least(histograms, 99), maxima, false);
    }

    private static long least(List<Histogram> histograms, double percentile) {
        return histograms.stream()
                .mapToLong(histogram -> histogram.getValueAtPercentile(percentile))
                .min()
                .orElseThrow();
    }

    private static double rounded(double value) {
        return BigDecimal.valueOf(value).round(DIGITS).doubleValue();
    }
}
