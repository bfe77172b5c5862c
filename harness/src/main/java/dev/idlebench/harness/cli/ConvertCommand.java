package dev.idlebench.harness.cli;

import dev.idlebench.harness.cli.options.TraceOptions;
import dev.idlebench.harness.cli.options.TraceOutput;
import dev.idlebench.harness.input.Messages;
import dev.idlebench.harness.trace.Trace;
import dev.idlebench.harness.trace.TraceWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "convert",
        description = "Writes a trace as a plain time,connection,event CSV, with no names, addresses or dates.",
        footer = {
            "  idlebench trace convert access.log --out traffic.csv",
            "  idlebench trace convert traffic.pcap --server-port 443 | gzip > traffic.csv.gz"
        })
final class ConvertCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "FILE", description = TraceOptions.FILE)
    private Path file;

    @Mixin
    private TraceOutput output;

    @Mixin
    private TraceOptions traceOptions;

    @Override
    public Integer call() throws IOException {
        PrintWriter err = spec.commandLine().getErr();
        output.check();
        Trace trace = traceOptions.read(file, err).trace();
        output.write(stream -> TraceWriter.writePlain(trace, stream));
        err.println("Wrote " + Messages.count(trace.size(), "event") + ", with times from 0 and tokens for names.");
        return 0;
    }
}
