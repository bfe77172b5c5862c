package dev.idlebench.harness.cli;

import dev.idlebench.harness.cli.options.TraceOptions;
import dev.idlebench.harness.report.timeouts.ProfileTable;
import dev.idlebench.harness.timeouts.TraceProfiler;
import dev.idlebench.harness.trace.Trace;
import java.io.PrintWriter;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "inspect",
        description = "Shows a trace's events, connections, span, resolution, concurrency and gaps.",
        footer = {
            "  idlebench trace inspect examples/app.csv",
            "  idlebench trace inspect export.tsv --columns time=ts,connection=conn_id --time-unit ms",
            "  idlebench trace inspect traffic.pcap --server-port 443"
        })
final class InspectCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", description = TraceOptions.FILE)
    private Path file;

    @Mixin
    private TraceOptions traceOptions;

    @Override
    void run(PrintWriter out, PrintWriter err) {
        Trace trace = traceOptions.read(file, err).trace();
        out.append(ProfileTable.terminal(TraceProfiler.profile(trace))).flush();
    }
}
