package dev.idlebench.harness.compare;

import dev.idlebench.harness.compare.ChildJvms.Fork;
import dev.idlebench.harness.compare.child.AuditFinding;
import dev.idlebench.harness.compare.child.ForkReport;
import dev.idlebench.harness.compare.child.ForkReport.Times;
import dev.idlebench.harness.compare.child.Job;
import dev.idlebench.harness.compare.child.Watchdog;
import dev.idlebench.harness.fork.ChildDied;
import dev.idlebench.harness.fork.Jmh;
import dev.idlebench.harness.fork.Profilers;
import dev.idlebench.harness.input.RunFailedException;
import dev.idlebench.harness.process.ChildJvmGate;
import dev.idlebench.harness.results.Contender;
import dev.idlebench.harness.results.Evictions;
import dev.idlebench.harness.results.Profile;
import dev.idlebench.harness.results.TrafficSummary;
import dev.idlebench.harness.results.compare.Cell;
import dev.idlebench.harness.results.compare.Cost;
import dev.idlebench.harness.results.compare.Pauses;
import dev.idlebench.spi.Accuracy;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/** The measurement of one cell: an audit, then forks for as long as the strategy stays sound. */
final class CellRun {
    // The audit stops a slow strategy by itself; this is for a JVM that cannot even do that.
    private static final Duration AUDIT_PATIENCE = Duration.ofDays(1);
    private static final Duration FORK_PATIENCE = Duration.ofSeconds(60);
    private static final int REPLAYS_OF_PATIENCE = 40;
    private static final long LONG_REPLAY_NANOS = 500_000_000;
    // An accuracy may depend on the number of ids, which depends on the accuracy.
    private static final int MOST_AUDITS = 4;

    // Short replays are timed several at once, so that reading the clock is no part of the result.
    private static final long STEPS_TO_TIME = 10_000;
    private static final long BYTES_OF_COPIES = 16 << 20;

    private final ChildJvmGate gate;
    private final ChildJvms children;
    private final GroupTraces traces;
    private final TrafficSummary traffic;
    private final List<Fork> forks = new ArrayList<>();
    private Job job;
    private AuditFinding finding = new AuditFinding.Failed("was not audited");

    CellRun(ChildJvmGate gate, ChildJvms children, GroupTraces traces, TrafficSummary traffic, Job job) {
        this.gate = gate;
        this.children = children;
        this.traces = traces;
        this.traffic = traffic;
        this.job = job;
    }

    String name() {
        return job.strategy().name();
    }

    /** A strategy that turns out to declare more lateness than its ids allow is audited again, on ids that do. */
    void audit() throws IOException, InterruptedException {
        Accuracy allowed = null;
        for (int audits = 0; audits < MOST_AUDITS && !job.lateness().equals(allowed); audits++) {
            allowed = job.lateness();
            job = job.on(traces.allowing(allowed));
            attempt(() -> children.audit(job), AUDIT_PATIENCE).ifPresent(report -> {
                job = job.of(report.declared());
                conclude(report.finding());
            });
        }
        if (finding instanceof AuditFinding.Sound sound) {
            long affordable = BYTES_OF_COPIES / (sound.memory().retainedBytes() + 1024);
            job = job.times((int) Math.max(1, Math.min(STEPS_TO_TIME / steps(sound), affordable)));
        }
    }

    void fork() throws IOException, InterruptedException {
        if (finding instanceof AuditFinding.Sound sound) {
            int iterations = sound.replayNanos() > LONG_REPLAY_NANOS ? 1 : 3;
            attempt(() -> children.fork(job, traffic.timedEvents(), iterations), patience(sound))
                    .ifPresent(forks::add);
        }
    }

    /** Whatever happens under a profiler, the cell keeps its figures. */
    List<Profile> profile(Profilers profilers, String group) throws IOException, InterruptedException {
        return finding instanceof AuditFinding.Sound sound
                ? profilers.attempt(
                        gate,
                        name() + ", " + group,
                        cost(),
                        patience(sound),
                        children.costPass(job, traffic.timedEvents()))
                : List.of();
    }

    Cell cell() {
        Contender contender = job.strategy();
        if (finding instanceof AuditFinding.Failed failed) {
            return Cell.failed(contender, failed.reason());
        }
        if (finding instanceof AuditFinding.TooSlow slow) {
            return Cell.tooSlow(contender, slow.reason(), slow.leastNanosPerEvent());
        }
        AuditFinding.Sound sound = (AuditFinding.Sound) finding;
        Cost cost = cost();
        double limit = (double) Watchdog.NANOS_PER_STEP * (double) steps(sound) / (double) traffic.events();
        if (cost.nanosPerEvent().stream().flatMap(List::stream).allMatch(nanos -> nanos > limit)) {
            return Cell.tooSlow(contender, Watchdog.TOO_SLOW, limit);
        }
        Pauses pauses =
                sound.evictions() == null ? null : new Pauses(spread(ForkReport::drains), spread(ForkReport::polls));
        return Cell.ok(contender, cost, sound.memory(), pauses, sound.evictions());
    }

    private <T> Optional<T> attempt(Callable<T> child, Duration patience) throws IOException, InterruptedException {
        try {
            return Optional.of(gate.run(child, patience));
        } catch (TimeoutException e) {
            conclude(new AuditFinding.TooSlow("hung", Watchdog.NANOS_PER_STEP));
        } catch (ExecutionException e) {
            conclude(new AuditFinding.Failed(ChildDied.reason(e)));
        }
        return Optional.empty();
    }

    private void conclude(AuditFinding found) {
        finding = found;
        // The control has no faults of its own, so every strategy would be blamed for this one.
        if (job.strategy().role() == Contender.Role.CONTROL && found instanceof AuditFinding.Failed failed) {
            throw new RunFailedException("nothing can be measured, since even the control " + failed.reason()
                    + "; check --jvm-args and the machine's free memory");
        }
    }

    private static Duration patience(AuditFinding.Sound sound) {
        return FORK_PATIENCE.plusNanos(REPLAYS_OF_PATIENCE * sound.replayNanos());
    }

    private long steps(AuditFinding.Sound sound) {
        Evictions evictions = sound.evictions();
        return traffic.events() + (evictions == null ? 0 : evictions.wakeups());
    }

    private Cost cost() {
        double allocated = forks.stream()
                .mapToDouble(fork -> fork.report().allocatedBytesPerEvent())
                .average()
                .orElseThrow();
        return new Cost(forks.stream().map(Fork::nanos).toList(), Jmh.rounded(allocated));
    }

    private Pauses.Spread spread(Function<ForkReport, Times> part) {
        List<Times> all = forks.stream().map(Fork::report).map(part).toList();
        return new Pauses.Spread(
                least(all, Times::p50).p50(),
                least(all, Times::p99).p99(),
                all.stream().map(Times::longest).toList(),
                least(all, Times::longest).collected());
    }

    private static Times least(List<Times> all, Function<Times, Long> figure) {
        return Collections.min(all, Comparator.comparing(figure));
    }
}
