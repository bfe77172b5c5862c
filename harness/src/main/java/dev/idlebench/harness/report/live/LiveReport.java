package dev.idlebench.harness.report.live;

import dev.idlebench.harness.output.OutputDirectory;
import dev.idlebench.harness.report.page.Block;
import dev.idlebench.harness.report.page.Page;
import dev.idlebench.harness.report.page.Terminal;
import dev.idlebench.harness.results.live.LiveFile;
import dev.idlebench.harness.results.live.LiveResults;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The report of {@code live}, as files and for the terminal. */
public final class LiveReport {
    private LiveReport() {}

    /** Saves the results with their tables, charts and pages, and returns warnings for the user. */
    public static List<String> write(LiveResults results, OutputDirectory out) {
        return write(results, out, Map.of(LiveFile.NAME, LiveFile.bytes(results)));
    }

    /** Draws everything again from the {@code live.json} in {@code dir}, which it only reads. Returns warnings. */
    public static List<String> redraw(Path dir) {
        try (OutputDirectory out = OutputDirectory.open(dir, LiveFile.CLAIM.without(LiveFile.NAME))) {
            return write(LiveFile.read(dir), out, Map.of());
        }
    }

    /** The verdict and the tables. It ends with a line break. */
    public static String terminal(LiveResults results) {
        return Terminal.render(new LivePage(results).page().blocks());
    }

    private static List<String> write(LiveResults results, OutputDirectory out, Map<String, byte[]> data) {
        LivePage layout = new LivePage(results);
        Page body = layout.page();
        List<Block> blocks = new ArrayList<>(body.blocks());
        blocks.addAll(layout.appendix());
        Page.Published published = new Page(body.title(), blocks).publish("README.md", "report.html");
        Map<String, byte[]> files = new LinkedHashMap<>(published.files());
        files.put("summary.csv", LiveTables.csv(results));
        files.putAll(data);
        out.write(files);
        return published.warnings();
    }
}
