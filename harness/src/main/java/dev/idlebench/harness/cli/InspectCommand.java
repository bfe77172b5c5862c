package dev.idlebench.harness.cli;

import dev.idlebench.harness.cli.options.TraceOptions;
import dev.idlebench.harness.report.timeouts.ProfileTable;
import dev.idlebench.harness.timeouts.TraceProfiler;
import dev.idlebench.harness.trace.Trace;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "inspect",
        description = "Shows a trace's events, connections, span, resolution, concurrency and gaps.",
        footer = {
            "  idlebench trace inspect examples/app.csv",
            "  idlebench trace inspect export.tsv --columns time=ts,connection=conn_id --time-unit ms",
            "  idlebench trace inspect traffic.pcap --server-port 443"
        })
final class InspectCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "FILE", description = TraceOptions.FILE)
    private Path file;

    @Mixin
    private TraceOptions traceOptions;

    @Override
    public void run() {
        Trace trace = traceOptions.read(file, spec.commandLine().getErr()).trace();
        spec.commandLine()
                .getOut()
                .append(ProfileTable.terminal(TraceProfiler.profile(trace)))
                .flush();
    }
}
