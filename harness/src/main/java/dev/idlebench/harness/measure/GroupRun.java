package dev.idlebench.harness.measure;

import static java.util.Objects.requireNonNull;

import dev.idlebench.harness.catalog.Catalog;
import dev.idlebench.harness.catalog.ForeignCode;
import dev.idlebench.harness.input.BadInputException;
import dev.idlebench.harness.input.Text;
import dev.idlebench.harness.measure.child.Floor;
import dev.idlebench.harness.measure.child.Job;
import dev.idlebench.harness.measure.child.Mailbox;
import dev.idlebench.harness.replay.Driver;
import dev.idlebench.harness.replay.Script;
import dev.idlebench.harness.replay.ScriptCompiler;
import dev.idlebench.harness.replay.ScriptFile;
import dev.idlebench.harness.results.Cell;
import dev.idlebench.harness.results.Contender;
import dev.idlebench.harness.results.Group;
import dev.idlebench.harness.results.Traffic;
import dev.idlebench.harness.trace.Trace;
import dev.idlebench.inobjects.Entrants;
import dev.idlebench.spi.Accuracy;
import dev.idlebench.spi.Settings;
import dev.idlebench.spi.Strategy;
import dev.idlebench.spi.support.Deadlines;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Measures one group: every strategy's audit, then the forks in shuffled rounds, so that drift favours nobody. */
final class GroupRun {
    private static final double MOST_TICKS = 2e8;

    private final Plan plan;
    private final GroupPlan group;
    private final Lab lab;
    private final Progress progress;
    private final List<Contender> contenders = new ArrayList<>();
    private final List<Cell> refused = new ArrayList<>();

    private record Prepared(Traffic traffic, List<String> flags) {}

    GroupRun(Plan plan, GroupPlan group, Lab lab, Progress progress) {
        this.plan = plan;
        this.group = group;
        this.lab = lab;
        this.progress = progress;
    }

    /** The number of child JVMs that a group takes. */
    static int children(Plan plan, GroupPlan group) {
        return (group.strategies().size() + 1) * (plan.forks() + 1);
    }

    Group measure() throws IOException, InterruptedException {
        progress.doing(group.label() + ": preparing");
        Path scriptFile = lab.scratch().resolve("script");
        Prepared prepared = prepare(scriptFile);
        System.gc(); // Gives the trace's memory back before the children need it.
        Children children = new Children(new Mailbox(lab.scratch()), prepared.flags());
        List<Trial> trials = contenders.stream()
                .map(contender -> new Trial(lab, children, job(contender, scriptFile), prepared.traffic(), contender))
                .toList();
        for (Trial trial : trials) {
            progress.doing(group.label() + ": checking " + trial.name());
            trial.audit();
            progress.childDone(group);
        }
        Random random = new Random(plan.seed());
        for (int round = 1; round <= plan.forks(); round++) {
            List<Trial> order = new ArrayList<>(trials);
            Collections.shuffle(order, random);
            for (Trial trial : order) {
                progress.doing(group.label() + ": timing " + trial.name() + ", fork " + round + "/" + plan.forks());
                trial.fork();
                progress.childDone(group);
            }
        }
        List<Cell> cells = new ArrayList<>(trials.stream().map(Trial::cell).toList());
        cells.addAll(refused);
        return new Group(
                prepared.traffic(), group.driver().label(), group.tick(), group.inObjects(), prepared.flags(), cells);
    }

    private Prepared prepare(Path scriptFile) throws IOException {
        Source source = group.source();
        Trace trace = source.trace(plan.seed());
        long typicalTimeout = ScriptCompiler.typicalTimeout(trace);
        double busyNanos = Math.min((double) trace.end(), (double) trace.size() * (double) typicalTimeout);
        boolean eachTick = group.driver() == Driver.PERIODIC || racesLibrary();
        expectTicks(eachTick ? busyNanos / (double) group.tick() : 0);
        Settings settings = new Settings(0, group.tick(), typicalTimeout, source.connections());
        enter(new Floor(group.inObjects()), settings);
        group.strategies().forEach(strategy -> enter(strategy, settings));
        long latest = contenders.stream().mapToLong(Contender::lateNanos).max().orElseThrow();
        Script script =
                ScriptCompiler.compile(trace, source.leadIn(), Deadlines.after(group.tick(), latest), plan.seed());
        ScriptFile.write(script, scriptFile);
        long heap = Budget.childHeapMib(group, script.bytes(), script.idCount());
        List<String> flags = new ArrayList<>(group.inObjects() ? Entrants.JIT_FLAGS : List.of());
        flags.addAll(new JvmArgs(plan.jvmArgs()).withHeap(heap));
        return new Prepared(source.describe(script, typicalTimeout), flags);
    }

    private boolean racesLibrary() {
        return group.strategies().contains(Catalog.LIBRARY);
    }

    /** The periodic driver drains on each, however few the events, and so does the library. */
    private void expectTicks(double ticks) {
        if (ticks > MOST_TICKS) {
            throw new BadInputException(
                    group.label() + ": a replay would take about " + Text.count(Math.round(ticks), "drain")
                            + "; use a coarser --tick" + (racesLibrary() ? "" : ", or --driver deadline"));
        }
        progress.expectDrains(children(plan, group), ticks);
    }

    private void enter(Strategy strategy, Settings settings) {
        try {
            Accuracy declared = ForeignCode.call(() -> requireNonNull(strategy.accuracy(settings), "no accuracy"));
            contenders.add(Contenders.of(strategy, declared));
        } catch (ForeignCode.Failure e) {
            refused.add(Cell.failed(Contenders.of(strategy, Accuracy.EXACT), requireNonNull(e.getMessage())));
        }
    }

    private Job job(Contender contender, Path scriptFile) {
        List<String> plugins = plan.plugins().stream().map(Path::toString).toList();
        return new Job(
                contender.name(), plugins, group.inObjects(), scriptFile.toString(), group.driver(), group.tick());
    }
}
