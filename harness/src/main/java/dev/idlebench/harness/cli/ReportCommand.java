package dev.idlebench.harness.cli;

import dev.idlebench.harness.report.StoredReport;
import dev.idlebench.harness.report.compare.CompareReport;
import dev.idlebench.harness.report.live.LiveReport;
import dev.idlebench.harness.results.live.LiveResults;
import java.io.PrintWriter;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "report",
        description = "Prints the verdict and draws a report again from its results.json or live.json.",
        footer = {"  idlebench report idlebench-report", "  idlebench report results", "  idlebench report results/live"
        })
final class ReportCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "DIR", arity = "0..1", description = "The report's directory. Default: ${DEFAULT-VALUE}.")
    private Path directory = Path.of("idlebench-report");

    @Override
    public void run() {
        PrintWriter err = spec.commandLine().getErr();

        StoredReport<?> report = LiveResults.FILE.isIn(directory) ? new LiveReport() : new CompareReport();
        spec.commandLine()
                .getOut()
                .append(report.redraw(directory, err::println))
                .flush();
        err.println("Report: " + directory.resolve(StoredReport.PAGE));
    }
}
