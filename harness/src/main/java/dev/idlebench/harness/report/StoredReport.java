package dev.idlebench.harness.report;

import dev.idlebench.harness.output.FileClaim;
import dev.idlebench.harness.output.OutputDirectory;
import dev.idlebench.harness.report.page.Drawing;
import dev.idlebench.harness.report.page.Page;
import dev.idlebench.harness.report.page.SafeText;
import dev.idlebench.harness.results.Profile;
import dev.idlebench.harness.results.Profiled;
import dev.idlebench.harness.results.ResultsFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** A report whose directory also keeps its results, so that it can be drawn again from them. */
public abstract class StoredReport<T> {
    public static final String PAGE = "report.html";

    private static final String MARKDOWN = "README.md";
    private static final String PROFILES = "profiles/";
    private static final String SUMMARY = "summary.csv";

    private final ResultsFile<T> file;

    protected StoredReport(ResultsFile<T> file) {
        this.file = file;
    }

    /** The verdict and the tables. It ends with a line break. */
    public abstract String terminal(T results);

    protected abstract Page page(T results);

    protected abstract byte[] summaryCsv(T results);

    /** The files that it has beyond those of every report: how to make each, by its name. */
    protected Map<String, Function<T, byte[]>> moreFiles() {
        return Map.of();
    }

    public boolean isIn(Path dir) {
        return file.isIn(dir);
    }

    /** Such reports share most names, so each refuses a directory that holds another. */
    public FileClaim claim() {
        List<String> globs = new ArrayList<>(List.of(file.name(), SUMMARY, MARKDOWN, PAGE, PROFILES + "*"));
        globs.addAll(Drawing.files("charts/*"));
        globs.addAll(moreFiles().keySet());
        return new FileClaim(file.command(), globs);
    }

    /** Saves the results with their tables, charts and pages. Returns warnings, as when fonts are missing. */
    public List<String> write(T results, OutputDirectory out) {
        return write(new Profiled<>(results, List.of()), out);
    }

    /** Does the same, and saves the profilers' files under the names of their strategies. */
    public List<String> write(Profiled<T> measured, OutputDirectory out) {
        Map<String, byte[]> data = new LinkedHashMap<>(Map.of(file.name(), file.bytes(measured.results())));
        for (Profile profile : measured.profiles()) {
            String stem = PROFILES + SafeText.slug(profile.subject());
            String name = stem + "-" + profile.name();
            for (int copy = 2; data.putIfAbsent(name, profile.content()) != null; copy++) {
                name = stem + "-" + copy + "-" + profile.name();
            }
        }
        return write(measured.results(), out, data);
    }

    /** Draws everything again from the results in {@code dir}, which it only reads. Returns the terminal's text. */
    public String redraw(Path dir, Consumer<String> warnings) {
        file.find(dir);
        try (OutputDirectory out =
                OutputDirectory.open(dir, claim().without(file.name()).without(PROFILES + "*"))) {
            T results = file.read(dir); // Now that no other run can replace it.
            write(results, out, Map.of()).forEach(warnings);
            return terminal(results);
        }
    }

    private List<String> write(T results, OutputDirectory out, Map<String, byte[]> data) {
        Page.Published page = page(results).publish(MARKDOWN, PAGE);
        Map<String, byte[]> files = new LinkedHashMap<>(data);
        files.put(SUMMARY, summaryCsv(results));
        moreFiles().forEach((name, content) -> files.put(name, content.apply(results)));
        files.putAll(page.files());
        out.write(files);
        return page.warnings();
    }
}
