package dev.idlebench.harness.compare.child;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.idlebench.harness.catalog.ForeignCode;
import dev.idlebench.harness.meter.Referee;
import dev.idlebench.harness.process.Lifeline;
import dev.idlebench.harness.results.Evictions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;

/** The child JVM that audits one strategy. Its argument is the mailbox. */
public final class AuditMain {
    private static final long CHECK_MILLIS = 100;

    private AuditMain() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Lifeline.hold();
        Mailbox mailbox = new Mailbox(Path.of(args[0]));
        try {
            mailbox.reply(audit(LoadedJob.load(mailbox.job())));
        } catch (RuntimeException | Error e) {
            mailbox.reply(new AuditFinding.Failed(ForeignCode.describe(e)));
        }
        Runtime.getRuntime().halt(0); // The strategy may still be running.
    }

    static AuditFinding audit(LoadedJob job) throws InterruptedException {
        Watchdog watchdog = new Watchdog();
        Audit audit = new Audit(job, watchdog);
        if (job.isControl()) {
            return new AuditFinding.Sound(null, audit.memory(), 0);
        }
        Future<Evictions> accuracy = ForeignCode.start(audit::accuracy);
        while (true) {
            try {
                Evictions evictions = accuracy.get(CHECK_MILLIS, MILLISECONDS);
                long replayNanos = watchdog.elapsedNanos();
                return new AuditFinding.Sound(evictions, audit.memory(), replayNanos);
            } catch (ExecutionException e) {
                return new AuditFinding.Failed(
                        e.getCause() instanceof Referee.Foul foul
                                ? String.valueOf(foul.getMessage())
                                : ForeignCode.describe(e));
            } catch (TimeoutException stillRunning) {
                Optional<AuditFinding> verdict = watchdog.verdict();
                if (verdict.isPresent()) {
                    return verdict.get();
                }
            }
        }
    }
}
