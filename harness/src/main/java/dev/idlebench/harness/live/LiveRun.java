package dev.idlebench.harness.live;

import static java.util.Objects.requireNonNull;

import dev.idlebench.harness.catalog.Contenders;
import dev.idlebench.harness.catalog.ForeignCode;
import dev.idlebench.harness.input.Messages;
import dev.idlebench.harness.input.RunFailedException;
import dev.idlebench.harness.process.ChildJvmGate;
import dev.idlebench.harness.process.Jars;
import dev.idlebench.harness.process.Machine;
import dev.idlebench.harness.results.RunInfo;
import dev.idlebench.harness.results.live.LiveCell;
import dev.idlebench.harness.results.live.LiveCell.Measurement;
import dev.idlebench.harness.results.live.LiveResults;
import dev.idlebench.harness.serve.ServerSpec;
import dev.idlebench.spi.Accuracy;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;

/** Measures the servers of a plan one after another. One that fails is reported, and the run goes on. */
public record LiveRun(LivePlan plan, PrintWriter err) {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final long PROGRESS_EVERY_SECONDS = 5;

    /** Throws {@link RunFailedException} if every server fails, so that an earlier report stays. */
    public LiveResults measure(String command) throws IOException, InterruptedException {
        LivePlan.tooShort(plan.trace()).ifPresent(err::println);
        Jars jars = Jars.of(plan.plugins());
        Instant started = Instant.now();
        List<LiveCell> cells = new ArrayList<>();
        try (ChildJvmGate gate =
                new ChildJvmGate(() -> err.println("Another run is measuring on this machine; the two take turns."))) {
            for (ServerSpec spec : plan.specs()) {
                cells.add(measure(spec, cells.size(), gate));
            }
        }
        if (cells.stream().allMatch(cell -> cell.measurement() == null)) {
            throw new RunFailedException("no server could be measured, so no report is written; see the reasons above");
        }
        RunInfo run =
                Machine.describeRun(command, plan.seed(), 1, started, Duration.between(started, Instant.now()), jars);
        return new LiveResults(run, plan.traffic(), plan.tick(), plan.jvmArgs(), cells);
    }

    private LiveCell measure(ServerSpec spec, int done, ChildJvmGate gate) throws IOException, InterruptedException {
        Accuracy declared = Accuracy.EXACT;
        Duration patience = PATIENCE.plusNanos(plan.trace().end());
        Timer progress = new Timer("progress", true);
        String reason;
        try {
            declared = ForeignCode.call(() -> requireNonNull(spec.strategy().accuracy(plan.settings()), "no accuracy"));
            ServerRun run = new ServerRun(plan, spec, declared);
            Measurement measurement = gate.run(
                    () -> {
                        progress.scheduleAtFixedRate(progress(spec, done), 0, PROGRESS_EVERY_SECONDS * 1000);
                        return run.measure(gate.scratch());
                    },
                    patience);
            return new LiveCell(
                    Contenders.of(spec.strategy(), declared), spec.timing().label(), null, measurement);
        } catch (ForeignCode.Failure e) {
            reason = e.getMessage();
        } catch (ExecutionException e) {
            reason = e.getCause() instanceof ServerRun.ServerFailure failure
                    ? failure.getMessage()
                    : ForeignCode.describe(e);
        } catch (TimeoutException e) {
            reason = "had not finished after " + patience.toSeconds() + " s";
        } finally {
            progress.cancel();
        }
        err.println(Messages.printable(spec.label() + ": the server " + reason));
        return new LiveCell(
                Contenders.of(spec.strategy(), declared), spec.timing().label(), reason, null);
    }

    private TimerTask progress(ServerSpec spec, int done) {
        int servers = plan.specs().size();
        long each = Math.round(plan.trace().end() / 1e9) + 1;
        return new TimerTask() {
            private long elapsed;

            @Override
            public void run() {
                long left = (servers - done) * each - Math.min(elapsed, each);
                err.printf(
                        Locale.ROOT,
                        "[%d/%d, about %d:%02d left] %s%n",
                        done + 1,
                        servers,
                        left / 60,
                        left % 60,
                        spec.label());
                elapsed += PROGRESS_EVERY_SECONDS;
            }
        };
    }
}
