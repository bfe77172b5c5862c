package dev.idlebench.harness.cli;

import dev.idlebench.harness.cli.options.CommaList;
import dev.idlebench.harness.cli.options.Converters.ToDurations;
import dev.idlebench.harness.cli.options.Converters.ToPercent;
import dev.idlebench.harness.cli.options.TraceOptions;
import dev.idlebench.harness.input.Durations;
import dev.idlebench.harness.output.OutputDirectory;
import dev.idlebench.harness.report.timeouts.TimeoutReport;
import dev.idlebench.harness.timeouts.TimeoutAnalysis;
import dev.idlebench.harness.trace.ImportedTrace;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "timeouts",
        description = "Shows what each timeout would cost on your traffic, in reconnects and in connections held.",
        footer = {
            "  idlebench timeouts examples/app.csv",
            "  idlebench timeouts access.log.gz --timeout 5s,15s,60s,300s --max-reconnects 5%%",
            "  idlebench timeouts traffic.pcap --server-port 443 --out https"
        })
final class TimeoutsCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "FILE", description = TraceOptions.FILE)
    private Path file;

    @Option(
            names = "--timeout",
            paramLabel = "LIST",
            converter = ToDurations.class,
            description = "Timeouts, such as 5s,15s,60s. Default: a range that suits the trace.")
    private @Nullable CommaList<Long> timeouts;

    @Option(
            names = "--max-reconnects",
            paramLabel = "PERCENT",
            converter = ToPercent.class,
            description = "Names the shortest timeout at which at most this share of messages reconnect, such as 5%%.")
    private @Nullable BigDecimal maxReconnects;

    @Option(names = "--out", paramLabel = "DIR", description = "Where the report goes. Default: ${DEFAULT-VALUE}.")
    private Path out = Path.of("idlebench-report");

    @Mixin
    private TraceOptions traceOptions;

    @Override
    public void run() {
        PrintWriter err = spec.commandLine().getErr();
        TimeoutAnalysis analysis = new TimeoutAnalysis(CommaList.orEmpty(timeouts), Optional.ofNullable(maxReconnects));
        try (OutputDirectory directory = OutputDirectory.open(out, TimeoutReport.CLAIM)) {
            ImportedTrace read = traceOptions.read(file, err);
            TimeoutReport report = new TimeoutReport(analysis.answer(
                    String.valueOf(file.getFileName()),
                    read,
                    timeout -> traceOptions.progress("Trying " + Durations.format(timeout), err)));
            report.write(directory, Main.asTyped(spec)).forEach(err::println);
            err.println("Report: " + out.resolve(TimeoutReport.PAGE));
            spec.commandLine().getOut().append(report.terminal()).flush();
        }
    }
}
