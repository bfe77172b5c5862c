package dev.idlebench.harness.ops;

import static java.util.Objects.requireNonNull;

import dev.idlebench.harness.catalog.Contenders;
import dev.idlebench.harness.catalog.Floor;
import dev.idlebench.harness.catalog.ForeignCode;
import dev.idlebench.harness.fork.ChildDied;
import dev.idlebench.harness.fork.Jmh;
import dev.idlebench.harness.fork.Mailbox;
import dev.idlebench.harness.fork.Profilers;
import dev.idlebench.harness.fork.RunSetup;
import dev.idlebench.harness.ops.child.OpsMain;
import dev.idlebench.harness.ops.child.Timed;
import dev.idlebench.harness.ops.child.Trial;
import dev.idlebench.harness.process.ChildJvmGate;
import dev.idlebench.harness.results.Contender;
import dev.idlebench.harness.results.Profile;
import dev.idlebench.harness.results.compare.Cost;
import dev.idlebench.harness.results.compare.Status;
import dev.idlebench.harness.results.ops.Operation;
import dev.idlebench.harness.results.ops.OpsCell;
import dev.idlebench.spi.Accuracy;
import dev.idlebench.spi.Strategy;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;

/** The trials of one strategy, and what its forks have found so far. */
final class StrategyRun {
    // A child stops a slow trial by itself; this is for a JVM that cannot even do that.
    private static final Duration PATIENCE = Duration.ofDays(1);
    private static final Duration PROFILE_PATIENCE = Duration.ofMinutes(10);

    private final Contender contender;
    private final Map<Trial, List<Timed>> forks = new LinkedHashMap<>();

    /** The trials go from the smallest size up, which warms the JVM where that is cheap. */
    StrategyRun(Strategy strategy, List<Operation> asked, List<Integer> sizes, RunSetup setup) {
        contender = strategy instanceof Floor
                ? new Contender(
                        strategy.name(),
                        strategy.family(),
                        Contender.Role.CONTROL,
                        Operation.READ.description(),
                        0,
                        0,
                        0)
                : Contenders.of(strategy, declared(strategy, Collections.max(sizes)));
        for (int size : sizes.stream().sorted().toList()) {
            for (Operation operation : operations(strategy, asked)) {
                forks.put(
                        new Trial(strategy.name(), setup.pluginPaths(), operation, size, setup.seed()),
                        new ArrayList<>());
            }
        }
    }

    String name() {
        return contender.name();
    }

    /** About how many seconds a fork takes. */
    double work() {
        return forks.keySet().stream()
                .mapToDouble(trial -> 0.1 + trial.connections() / 1.5e6)
                .sum();
    }

    /** Runs each trial once, in a new JVM for the rest whenever one has stopped. */
    void fork(int round, ChildJvmGate gate, List<String> flags) throws IOException, InterruptedException {
        Mailbox mailbox = new Mailbox(gate.scratch());
        for (List<Trial> left = left(round); !left.isEmpty(); left = left(round)) {
            mailbox.post(left.toArray(Trial[]::new));
            int exit;
            try {
                exit = gate.run(() -> mailbox.deliver(flags, OpsMain.class), PATIENCE);
            } catch (ExecutionException | TimeoutException e) {
                throw new IOException("cannot run a child JVM: " + e, e);
            }
            List<Timed> answers =
                    new ArrayList<>(List.of(mailbox.answer(Timed[].class).orElse(new Timed[0])));
            if (answers.size() < left.size() && answers.stream().noneMatch(Timed::endsItsSuite)) {
                answers.add(Timed.stopped(
                        Status.FAILED, requireNonNull(ChildDied.exited(exit).getMessage())));
            }
            for (int i = 0; i < answers.size(); i++) {
                found(left.get(i)).add(answers.get(i));
            }
        }
    }

    List<Profile> profile(Profilers profilers, ChildJvmGate gate, List<String> flags, Consumer<String> doing)
            throws IOException, InterruptedException {
        List<Profile> profiles = new ArrayList<>();
        for (Trial trial : forks.keySet()) {
            Cost cost = cell(trial).cost();
            if (cost != null) {
                String subject = name() + ", " + trial.operation().label() + ", " + trial.connections();
                doing.accept("profiling " + subject);
                ChainedOptionsBuilder options =
                        trial.post(new Mailbox(gate.scratch())).jvmArgs(flags.toArray(String[]::new));
                profiles.addAll(profilers.attempt(gate, subject, cost, PROFILE_PATIENCE, options));
            }
        }
        return profiles;
    }

    Optional<String> failure() {
        return forks.values().stream()
                .flatMap(List::stream)
                .filter(timed -> timed.status() == Status.FAILED)
                .map(Timed::reason)
                .findFirst();
    }

    int trials() {
        return forks.size();
    }

    List<OpsCell> cells() {
        return forks.keySet().stream().map(this::cell).toList();
    }

    /** For the record only: the suites check counts, and not accuracy. */
    private static Accuracy declared(Strategy strategy, int connections) {
        try {
            return ForeignCode.call(() -> requireNonNull(strategy.accuracy(Trial.settings(connections))));
        } catch (ForeignCode.Failure e) {
            return Accuracy.EXACT;
        }
    }

    private static List<Operation> operations(Strategy strategy, List<Operation> asked) {
        if (strategy instanceof Floor) {
            return List.of(Operation.READ);
        }
        List<Operation> more = strategy.name().equals(Operation.HEAP) ? Operation.OF_HEAP : List.of();
        return Stream.concat(Operation.OF_ANY.stream(), more.stream())
                .filter(asked::contains)
                .toList();
    }

    private List<Trial> left(int round) {
        return forks.keySet().stream()
                .filter(trial -> found(trial).size() < round && stop(trial).isEmpty())
                .toList();
    }

    /** Why a trial has no figure: its own failure, or that of a smaller one, or the slowness of a smaller one. */
    private Optional<Timed> stop(Trial trial) {
        for (Trial other : forks.keySet()) {
            boolean smaller = other.operation() == trial.operation() && other.connections() < trial.connections();
            for (Timed timed : found(other)) {
                if (other.equals(trial) && timed.status() != Status.OK) {
                    return Optional.of(timed);
                }
                if (smaller && timed.endsItsSuite()) {
                    return Optional.of(timed.forLarger());
                }
            }
        }
        return Optional.empty();
    }

    private OpsCell cell(Trial trial) {
        Optional<Timed> stop = stop(trial);
        if (stop.isPresent()) {
            return new OpsCell(
                    contender,
                    trial.operation(),
                    trial.connections(),
                    stop.get().status(),
                    stop.get().reason(),
                    null);
        }
        double allocated = found(trial).stream()
                .mapToDouble(Timed::allocatedBytes)
                .average()
                .orElseThrow();
        Cost cost = new Cost(found(trial).stream().map(Timed::nanos).toList(), Jmh.rounded(allocated));
        return new OpsCell(contender, trial.operation(), trial.connections(), Status.OK, null, cost);
    }

    private List<Timed> found(Trial trial) {
        return requireNonNull(forks.get(trial));
    }
}
