package dev.idlebench.harness.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.idlebench.harness.catalog.ForeignCode;
import dev.idlebench.harness.compare.child.AuditFinding;
import dev.idlebench.harness.compare.child.AuditMain;
import dev.idlebench.harness.compare.child.ForkReport;
import dev.idlebench.harness.compare.child.Job;
import dev.idlebench.harness.compare.child.Mailbox;
import dev.idlebench.harness.compare.child.ReplayBenchmark;
import dev.idlebench.harness.process.JvmArgs;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.ProcessBuilder.Redirect;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Starts the two kinds of child JVM, and waits for their answers. */
record ChildJvms(Mailbox mailbox, List<String> flags) {
    private static final TimeValue WARM_UP = TimeValue.milliseconds(400);
    private static final TimeValue ITERATION = TimeValue.milliseconds(100);
    // JOL works out sizes from the layout of classes, without an agent.
    private static final List<String> AUDIT_FLAGS = List.of(
            "-XX:-AlwaysPreTouch",
            "-Djol.magicFieldOffset=true",
            "-Djol.skipDynamicAttach=true",
            "-Djol.skipHotspotSAAttach=true");

    static {
        System.setProperty("jmh.ignoreLock", "true"); // The gate takes turns, where JMH would give up.
    }

    /** A child that gave no answer. The message completes "the strategy ...". */
    static final class Died extends Exception {
        private static final long serialVersionUID = 1;

        Died(String message) {
            super(message);
        }
    }

    /** One fork's results: the nanoseconds of an invocation in each iteration, and the rest. */
    record Fork(List<Double> nanos, ForkReport report) {}

    AuditFinding audit(Job job) throws IOException, InterruptedException, Died {
        mailbox.post(job);
        List<String> auditFlags = new ArrayList<>(flags);
        auditFlags.addAll(AUDIT_FLAGS);
        String classPath = System.getProperty("java.class.path");
        int exit = new ProcessBuilder(JvmArgs.javaCommand(
                        auditFlags,
                        "-cp",
                        classPath,
                        AuditMain.class.getName(),
                        mailbox.directory().toString()))
                .redirectErrorStream(true)
                .redirectOutput(Redirect.DISCARD)
                .start()
                .waitFor();
        return mailbox.answer(AuditFinding.class).orElseThrow(() -> new Died("ended its JVM with exit code " + exit));
    }

    /** Every iteration, the warm-up too, lasts at least one whole replay. */
    Fork fork(Job job, int copies, int iterations) throws IOException, Died {
        mailbox.post(job);
        Options options = new OptionsBuilder()
                .include(Pattern.quote(ReplayBenchmark.class.getName()))
                .param("mailbox", mailbox.directory().toString())
                .param("copies", Integer.toString(copies))
                .mode(Mode.AverageTime)
                .timeUnit(TimeUnit.NANOSECONDS)
                .forks(1)
                .jvmArgs(flags.toArray(String[]::new))
                .syncIterations(false)
                .warmupIterations(1)
                .warmupTime(WARM_UP)
                .measurementIterations(iterations)
                .measurementTime(ITERATION)
                .timeout(TimeValue.days(1)) // The gate does the timing out.
                .shouldFailOnError(true)
                .build();
        PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
        RunResult result;
        try {
            result = new Runner(options, OutputFormatFactory.createFormatInstance(nowhere, VerboseMode.SILENT))
                    .runSingle();
        } catch (RunnerException e) {
            Throwable[] thrown =
                    e.getCause() == null ? new Throwable[0] : e.getCause().getSuppressed();
            throw new Died(ForeignCode.describe(thrown.length == 0 ? e : thrown[0]));
        }
        List<Double> nanos = result.getAggregatedResult().getIterationResults().stream()
                .map(iteration -> iteration.getPrimaryResult().getScore())
                .toList();
        return new Fork(nanos, mailbox.answer(ForkReport.class).orElseThrow(() -> new Died("ended its JVM")));
    }
}
