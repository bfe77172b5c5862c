package dev.idlebench.harness.report.compare;

import dev.idlebench.harness.output.FileClaim;
import dev.idlebench.harness.output.OutputDirectory;
import dev.idlebench.harness.report.page.Page;
import dev.idlebench.harness.report.page.Terminal;
import dev.idlebench.harness.results.ResultsFile;
import dev.idlebench.harness.results.compare.CompareResults;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The report of {@code compare}, as files and for the terminal. */
public final class CompareReport {
    private CompareReport() {}

    /** Saves the results with their tables, charts and pages. Returns warnings for the user, as when fonts are missing. */
    public static List<String> write(CompareResults results, OutputDirectory out) {
        return write(results, out, Map.of(ResultsFile.NAME, ResultsFile.bytes(results)));
    }

    /** Draws everything again from the {@code results.json} in {@code dir}, which it only reads. Returns warnings. */
    public static List<String> redraw(Path dir) {
        // Read first for the clearer message, and again once no other run can replace the file.
        ResultsFile.read(dir);
        try (OutputDirectory out = OutputDirectory.open(dir, FileClaim.COMPARE.without(ResultsFile.NAME))) {
            return write(ResultsFile.read(dir), out, Map.of());
        }
    }

    /** The verdicts, then a table for each group. It ends with a line break. */
    public static String terminal(CompareResults results) {
        return Terminal.render(ComparePage.terminal(RankedResults.of(results)));
    }

    private static List<String> write(CompareResults results, OutputDirectory out, Map<String, byte[]> data) {
        RankedResults ranked = RankedResults.of(results);
        Page.Published page = ComparePage.page(ranked).publish("README.md", "report.html");
        Map<String, byte[]> files = new LinkedHashMap<>(data);
        files.put("summary.csv", SummaryCsv.of(results.run(), ranked.rankings()));
        files.putAll(page.files());
        out.write(files);
        return page.warnings();
    }
}
