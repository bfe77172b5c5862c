package dev.idlebench.harness.compare;

import dev.idlebench.harness.compare.child.AuditMain;
import dev.idlebench.harness.compare.child.AuditReport;
import dev.idlebench.harness.compare.child.ForkReport;
import dev.idlebench.harness.compare.child.Job;
import dev.idlebench.harness.compare.child.ReplayBenchmark;
import dev.idlebench.harness.fork.ChildDied;
import dev.idlebench.harness.fork.Jmh;
import dev.idlebench.harness.fork.Mailbox;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/** Starts the child JVMs of a group, and waits for their answers. */
record ChildJvms(Mailbox mailbox, List<String> flags) {
    private static final TimeValue ITERATION = TimeValue.milliseconds(60);
    // JOL works out sizes from the layout of classes, without an agent.
    private static final List<String> AUDIT_FLAGS = List.of(
            "-XX:-AlwaysPreTouch",
            "-Djol.magicFieldOffset=true",
            "-Djol.skipDynamicAttach=true",
            "-Djol.skipHotspotSAAttach=true");

    /** One fork's results: the nanoseconds of an event in each iteration, and the rest. */
    record Fork(List<Double> nanos, ForkReport report) {}

    AuditReport audit(Job job) throws IOException, InterruptedException, ChildDied {
        mailbox.post(job);
        int exit = mailbox.deliver(
                Stream.concat(flags.stream(), AUDIT_FLAGS.stream()).toList(), AuditMain.class);
        return mailbox.answer(AuditReport.class).orElseThrow(() -> ChildDied.exited(exit));
    }

    Fork fork(Job job, long timedEvents, int iterations) throws IOException, ChildDied {
        RunResult result =
                Jmh.run(post(job, timedEvents).measurementIterations(iterations).measurementTime(ITERATION));
        return new Fork(
                Jmh.nanos(result), mailbox.answer(ForkReport.class).orElseThrow(() -> new ChildDied("ended its JVM")));
    }

    /** The options of a fork that is to be profiled. */
    ChainedOptionsBuilder costPass(Job job, long timedEvents) throws IOException {
        return post(job, timedEvents).param("pauses", "false");
    }

    private ChainedOptionsBuilder post(Job job, long timedEvents) throws IOException {
        mailbox.post(job);
        return Jmh.options(ReplayBenchmark.class, mailbox, job.copies() * timedEvents)
                .jvmArgs(flags.toArray(String[]::new));
    }
}
