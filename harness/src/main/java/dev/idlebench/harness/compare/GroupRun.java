package dev.idlebench.harness.compare;

import static java.util.Objects.requireNonNull;

import dev.idlebench.harness.catalog.Catalog;
import dev.idlebench.harness.catalog.Contenders;
import dev.idlebench.harness.catalog.Floor;
import dev.idlebench.harness.catalog.ForeignCode;
import dev.idlebench.harness.compare.child.Job;
import dev.idlebench.harness.compare.child.Mailbox;
import dev.idlebench.harness.input.BadInputException;
import dev.idlebench.harness.input.Messages;
import dev.idlebench.harness.process.ChildJvmGate;
import dev.idlebench.harness.process.JvmArgs;
import dev.idlebench.harness.process.MemoryBudget;
import dev.idlebench.harness.replay.CompiledTrace;
import dev.idlebench.harness.replay.CompiledTraceFile;
import dev.idlebench.harness.replay.Driver;
import dev.idlebench.harness.replay.TraceCompiler;
import dev.idlebench.harness.results.Contender;
import dev.idlebench.harness.results.TrafficSummary;
import dev.idlebench.harness.results.compare.Cell;
import dev.idlebench.harness.results.compare.Group;
import dev.idlebench.harness.trace.Trace;
import dev.idlebench.harness.traffic.TrafficSource;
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
import java.util.Map;
import java.util.Random;

/** Measures one group: every strategy's audit, then the forks in shuffled rounds, so that drift favours nobody. */
final class GroupRun {
    private static final double MOST_TICKS = 2e8;

    private final ComparePlan plan;
    private final GroupPlan group;
    private final ChildJvmGate gate;
    private final ProgressPrinter progress;
    private final List<Contender> contenders = new ArrayList<>();
    private final List<Cell> refused = new ArrayList<>();

    private record Prepared(TrafficSummary traffic, List<String> flags) {}

    GroupRun(ComparePlan plan, GroupPlan group, ChildJvmGate gate, ProgressPrinter progress) {
        this.plan = plan;
        this.group = group;
        this.gate = gate;
        this.progress = progress;
    }

    /** The number of child JVMs that a group takes. */
    static int children(ComparePlan plan, GroupPlan group) {
        return (group.strategies().size() + 1) * (plan.forks() + 1);
    }

    Group measure() throws IOException, InterruptedException {
        progress.doing(group.label() + ": preparing");
        Path traceFile = gate.scratch().resolve("trace");
        Prepared prepared = prepare(traceFile);
        System.gc(); // Gives the trace's memory back before the children need it.
        ChildJvms children = new ChildJvms(new Mailbox(gate.scratch()), prepared.flags());
        List<CellRun> runs = contenders.stream()
                .map(contender -> new CellRun(gate, children, job(contender, traceFile), prepared.traffic(), contender))
                .toList();
        for (CellRun cell : runs) {
            progress.doing(group.label() + ": checking " + cell.name());
            cell.audit();
            progress.childDone(group);
        }
        Random random = new Random(plan.seed());
        for (int round = 1; round <= plan.forks(); round++) {
            List<CellRun> order = new ArrayList<>(runs);
            Collections.shuffle(order, random);
            for (CellRun cell : order) {
                progress.doing(group.label() + ": timing " + cell.name() + ", fork " + round + "/" + plan.forks());
                cell.fork();
                progress.childDone(group);
            }
        }
        List<Cell> cells = new ArrayList<>(runs.stream().map(CellRun::cell).toList());
        cells.addAll(refused);
        return new Group(
                prepared.traffic(),
                group.driver().label(),
                group.tick(),
                group.inObjects(),
                prepared.flags(),
                cells,
                "",
                Map.of());
    }

    private Prepared prepare(Path traceFile) throws IOException {
        TrafficSource source = group.source();
        Trace trace = source.trace(plan.seed());
        long typicalTimeout = TraceCompiler.typicalTimeout(trace);
        double busyNanos = Math.min((double) trace.end(), (double) trace.size() * (double) typicalTimeout);
        boolean eachTick = group.driver() == Driver.PERIODIC || racesLibrary();
        expectTicks(eachTick ? busyNanos / (double) group.tick() : 0);
        Settings settings = new Settings(0, group.tick(), typicalTimeout, source.connections());
        enter(new Floor(group.inObjects()), settings);
        group.strategies().forEach(strategy -> enter(strategy, settings));
        long latest = contenders.stream().mapToLong(Contender::lateNanos).max().orElseThrow();
        CompiledTrace compiled =
                TraceCompiler.compile(trace, source.leadIn(), Deadlines.after(group.tick(), latest), plan.seed());
        CompiledTraceFile.write(compiled, traceFile);
        long heap = MemoryBudget.childHeapMib(group.isLean(), compiled.bytes(), compiled.idCount());
        List<String> flags = new ArrayList<>(group.inObjects() ? Entrants.JIT_FLAGS : List.of());
        flags.addAll(new JvmArgs(plan.jvmArgs()).withHeap(heap));
        return new Prepared(source.describe(compiled, typicalTimeout), flags);
    }

    private boolean racesLibrary() {
        return group.strategies().contains(Catalog.LIBRARY);
    }

    /** The periodic driver drains on each, however few the events, and so does the library. */
    private void expectTicks(double ticks) {
        if (ticks > MOST_TICKS) {
            throw new BadInputException(
                    group.label() + ": a replay would take about " + Messages.count(Math.round(ticks), "drain")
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

    private Job job(Contender contender, Path traceFile) {
        List<String> plugins = plan.plugins().stream().map(Path::toString).toList();
        return new Job(
                contender.name(), plugins, group.inObjects(), traceFile.toString(), group.driver(), group.tick());
    }
}
