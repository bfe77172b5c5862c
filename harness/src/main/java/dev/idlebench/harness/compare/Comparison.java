package dev.idlebench.harness.compare;

import dev.idlebench.harness.compare.Checkpoint.Saved;
import dev.idlebench.harness.input.RunFailedException;
import dev.idlebench.harness.process.ChildJvmGate;
import dev.idlebench.harness.process.JvmArgs;
import dev.idlebench.harness.process.Machine;
import dev.idlebench.harness.process.MemoryBudget;
import dev.idlebench.harness.results.compare.CompareResults;
import dev.idlebench.harness.results.compare.Group;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Measures a whole plan, group by group, going on from where the same plan was interrupted. */
public final class Comparison {
    private final ComparePlan plan;
    private final String jars;
    private final Checkpoint checkpoint;
    private final PrintWriter err;

    /** Refuses at once a plan that cannot run here. Finished groups are kept in {@code directory} until it is done. */
    public Comparison(ComparePlan plan, Path directory, PrintWriter err) throws IOException, InterruptedException {
        JvmArgs jvmArgs = new JvmArgs(plan.jvmArgs());
        plan.groups().forEach(group -> MemoryBudget.checkReplay(group.source(), group.isLean(), jvmArgs));
        jvmArgs.check();
        this.plan = plan;
        this.jars = Fingerprint.ofJars(plan);
        this.checkpoint = new Checkpoint(directory, Fingerprint.ofRun(plan, jars));
        this.err = err;
    }

    public CompareResults measure(String command) throws IOException, InterruptedException {
        Saved earlier = resume();
        long since = System.nanoTime();
        Saved saved = earlier;
        List<Group> groups = new ArrayList<>(earlier.groups());
        List<GroupPlan> left =
                plan.groups().subList(groups.size(), plan.groups().size());
        try (ProgressPrinter progress = new ProgressPrinter(plan, left, err);
                ChildJvmGate gate = new ChildJvmGate(progress::waitingForTurn)) {
            for (GroupPlan group : left) {
                groups.add(new GroupRun(plan, group, gate, progress).measure());
                checkJarsUnchanged();
                long seconds = Duration.ofNanos(System.nanoTime() - since).toSeconds();
                saved = new Saved(groups, earlier.started(), earlier.seconds() + seconds);
                checkpoint.save(saved);
            }
        }
        Duration took = Duration.ofSeconds(saved.seconds());
        return new CompareResults(
                Machine.describeRun(command, plan.seed(), plan.forks(), Instant.parse(saved.started()), took), groups);
    }

    /** Call this once the results are safely stored. */
    public void dropCheckpoint() throws IOException {
        checkpoint.delete();
    }

    /** Each child JVM opens the jars anew, so after a rebuild it would measure other code. */
    private void checkJarsUnchanged() throws IOException {
        if (!Fingerprint.ofJars(plan).equals(jars)) {
            throw new RunFailedException(
                    "the jar or a plugin changed during the run; run again, from a copy of the jar if you must build");
        }
    }

    private Saved resume() throws IOException {
        for (Path other : checkpoint.others()) {
            err.println(other + " is from an unfinished run with another jar, options or JVM, so it is not used.");
        }
        Saved saved =
                checkpoint.load().orElse(new Saved(List.of(), Instant.now().toString(), 0));
        if (!saved.groups().isEmpty()) {
            err.println("Resuming: " + saved.groups().size() + " of "
                    + plan.groups().size() + " groups are done.");
        }
        return saved;
    }
}
