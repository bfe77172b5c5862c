package dev.idlebench.harness.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.idlebench.harness.compare.Checkpoint.Saved;
import dev.idlebench.harness.fork.ProgressPrinter;
import dev.idlebench.harness.fork.RunSetup;
import dev.idlebench.harness.process.ChildJvmGate;
import dev.idlebench.harness.process.Jars;
import dev.idlebench.harness.process.Machine;
import dev.idlebench.harness.process.MemoryBudget;
import dev.idlebench.harness.results.Profile;
import dev.idlebench.harness.results.Profiled;
import dev.idlebench.harness.results.RunInfo;
import dev.idlebench.harness.results.compare.CompareResults;
import dev.idlebench.harness.results.compare.Group;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;

/** Measures a whole plan, group by group, going on from where the same plan was interrupted. */
public final class Comparison {
    private final ComparePlan plan;
    private final RunSetup setup;
    private final Jars jars;
    private final Checkpoint checkpoint;
    private final PrintWriter err;

    /** Refuses at once a plan that cannot run here. Finished groups are kept in {@code directory} until it is done. */
    public Comparison(ComparePlan plan, Path directory, PrintWriter err) throws IOException, InterruptedException {
        setup = plan.setup();
        plan.groups().forEach(group -> MemoryBudget.checkReplay(group.source(), group.isLean(), setup.jvmArgs()));
        setup.jvmArgs().check();
        this.plan = plan;
        this.jars = Jars.of(setup.plugins());
        this.checkpoint = new Checkpoint(directory, fingerprint());
        this.err = err;
    }

    /** Tells {@code done} of each group as soon as it is measured. */
    public Profiled<CompareResults> measure(String command, Consumer<Group> done)
            throws IOException, InterruptedException {
        Saved earlier = resume();
        earlier.groups().forEach(done);
        long since = System.nanoTime();
        Saved saved = earlier;
        List<Group> groups = new ArrayList<>(earlier.groups());
        List<Profile> profiles = new ArrayList<>(earlier.profiles());
        List<GroupPlan> left =
                plan.groups().subList(groups.size(), plan.groups().size());
        double work =
                left.stream().mapToDouble(group -> GroupRun.work(setup, group)).sum();
        try (ProgressPrinter progress = new ProgressPrinter(work, err);
                ChildJvmGate gate = new ChildJvmGate(progress::waitingForTurn)) {
            for (GroupPlan group : left) {
                Profiled<Group> measured = new GroupRun(setup, group, gate, progress).measure();
                jars.checkUnchanged();
                groups.add(measured.results());
                profiles.addAll(measured.profiles());
                long seconds = Duration.ofNanos(System.nanoTime() - since).toSeconds();
                saved = new Saved(groups, profiles, earlier.started(), earlier.seconds() + seconds);
                checkpoint.save(saved);
                done.accept(measured.results());
            }
        }
        RunInfo run = Machine.describeRun(
                command,
                setup.seed(),
                setup.forks(),
                Instant.parse(saved.started()),
                Duration.ofSeconds(saved.seconds()),
                jars);
        return new Profiled<>(new CompareResults(run, groups), profiles);
    }

    /** Call this once the results are safely stored. */
    public void dropCheckpoint() throws IOException {
        checkpoint.delete();
    }

    /** Tells runs apart, so that one never resumes from another's groups. */
    private String fingerprint() {
        List<Object> parts = List.of(
                jars,
                plan.groups().stream().map(GroupPlan::identity).toList(),
                List.of(setup.forks(), setup.seed(), setup.jvmArgs(), setup.profilers()),
                List.of(Machine.jvm(), Machine.cpu(), Machine.cores()));
        return UUID.nameUUIDFromBytes(parts.toString().getBytes(UTF_8)).toString();
    }

    private Saved resume() throws IOException {
        for (Path other : checkpoint.others()) {
            err.println(other + " is from an unfinished run with another jar, options or JVM, so it is not used.");
        }
        Saved saved = checkpoint
                .load()
                .orElse(new Saved(List.of(), List.of(), Instant.now().toString(), 0));
        if (!saved.groups().isEmpty()) {
            err.println("Resuming: " + saved.groups().size() + " of "
                    + plan.groups().size() + " groups are done.");
        }
        return saved;
    }
}
