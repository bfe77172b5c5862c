package dev.idlebench.harness.live;

import static java.util.Objects.requireNonNull;

import dev.idlebench.harness.catalog.ForeignCode;
import dev.idlebench.harness.input.BadInputException;
import dev.idlebench.harness.input.Text;
import dev.idlebench.harness.measure.Contenders;
import dev.idlebench.harness.measure.Lab;
import dev.idlebench.harness.measure.Machine;
import dev.idlebench.harness.results.LiveCell;
import dev.idlebench.harness.results.LiveCell.Measurement;
import dev.idlebench.harness.results.LiveResults;
import dev.idlebench.harness.results.Run;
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

    /** Throws {@link BadInputException} if every server fails, so that an earlier report stays. */
    public LiveResults measure(String command) throws IOException, InterruptedException {
        LivePlan.tooShort(plan.trace()).ifPresent(err::println);
        Instant started = Instant.now();
        List<LiveCell> cells = new ArrayList<>();
        try (Lab lab = new Lab(() -> err.println("Another run is measuring on this machine; the two take turns."))) {
            for (Rig rig : plan.rigs()) {
                cells.add(measure(rig, cells.size(), lab));
            }
        }
        if (cells.stream().allMatch(cell -> cell.measurement() == null)) {
            throw new BadInputException("no server could be measured, so no report is written; see the reasons above");
        }
        Run run = Machine.describeRun(command, plan.seed(), 1, started, Duration.between(started, Instant.now()));
        return new LiveResults(LiveResults.FORMAT_VERSION, run, plan.traffic(), plan.tick(), plan.jvmArgs(), cells);
    }

    private LiveCell measure(Rig rig, int done, Lab lab) throws IOException, InterruptedException {
        Accuracy declared = Accuracy.EXACT;
        Duration patience = PATIENCE.plusNanos(plan.trace().end());
        Timer progress = new Timer("progress", true);
        String reason;
        try {
            declared = ForeignCode.call(() -> requireNonNull(rig.strategy().accuracy(plan.settings()), "no accuracy"));
            LiveTrial trial = new LiveTrial(plan, rig, declared);
            Measurement measurement = lab.run(
                    () -> {
                        progress.scheduleAtFixedRate(progress(rig, done), 0, PROGRESS_EVERY_SECONDS * 1000);
                        return trial.measure(lab.scratch());
                    },
                    patience);
            return new LiveCell(
                    Contenders.of(rig.strategy(), declared), rig.timing().label(), null, measurement);
        } catch (ForeignCode.Failure e) {
            reason = e.getMessage();
        } catch (ExecutionException e) {
            reason = e.getCause() instanceof LiveTrial.Broke broke ? broke.getMessage() : ForeignCode.describe(e);
        } catch (TimeoutException e) {
            reason = "had not finished after " + patience.toSeconds() + " s";
        } finally {
            progress.cancel();
        }
        err.println(Text.printable(rig.label() + ": the server " + reason));
        return new LiveCell(
                Contenders.of(rig.strategy(), declared), rig.timing().label(), reason, null);
    }

    private TimerTask progress(Rig rig, int done) {
        int servers = plan.rigs().size();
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
                        rig.label());
                elapsed += PROGRESS_EVERY_SECONDS;
            }
        };
    }
}
