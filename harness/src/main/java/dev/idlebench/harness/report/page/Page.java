package dev.idlebench.harness.report.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.awt.AWTError;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** A document to be saved as Markdown with its charts beside it, and as HTML with them inside. */
public record Page(String title, List<Block> blocks) {
    /** Files by relative name, and what the user should be told about them. */
    public record Published(Map<String, byte[]> files, List<String> warnings) {}

    /** Draws the charts and renders both pages. If the charts cannot be drawn, the pages say so and go without. */
    public Published publish(String markdownName, String htmlName) {
        Map<String, byte[]> charts = new ConcurrentHashMap<>();
        List<String> warnings = new ArrayList<>();
        try {
            figures(blocks).toList().parallelStream().forEach(figure -> {
                for (Drawing.Format format : Drawing.Format.values()) {
                    charts.put(format.file(figure.stem()), figure.chart().draw(format));
                }
            });
        } catch (RuntimeException | InternalError | LinkageError | AWTError e) {
            warnings.add(chartWarning(e));
        }
        // Charts that were under way when another failed may still arrive.
        Map<String, byte[]> files = new TreeMap<>(warnings.isEmpty() ? charts : Map.of());
        List<Block> shown = new ArrayList<>(withCharts(blocks, files));
        warnings.forEach(warning -> shown.add(0, new Block.Paragraph(warning)));
        Page page = new Page(title, shown);
        files.put(markdownName, Markdown.render(page).getBytes(UTF_8));
        files.put(htmlName, Html.render(page).getBytes(UTF_8));
        return new Published(files, warnings);
    }

    private static String chartWarning(Throwable failure) {
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        return "The charts could not be drawn (" + SafeText.shorten(cause.toString(), 160)
                + "); the data and tables are"
                + " whole. Charts need a full JDK and fonts: on Debian or Ubuntu install libfontconfig1 and"
                + " fonts-dejavu-core, then draw the report again.";
    }

    private static Stream<Block.Figure> figures(List<Block> blocks) {
        return blocks.stream().flatMap(block -> {
            if (block instanceof Block.Folded folded) {
                return figures(folded.blocks());
            }
            return block instanceof Block.Figure figure ? Stream.of(figure) : Stream.empty();
        });
    }

    private static List<Block> withCharts(List<Block> blocks, Map<String, byte[]> charts) {
        List<Block> shown = new ArrayList<>();
        for (Block block : blocks) {
            if (block instanceof Block.Figure figure) {
                if (charts.keySet().containsAll(Drawing.files(figure.stem()))) {
                    Drawing drawn = format -> Objects.requireNonNull(charts.get(format.file(figure.stem())));
                    shown.add(new Block.Figure(figure.stem(), figure.caption(), drawn));
                }
            } else if (block instanceof Block.Folded folded) {
                shown.add(new Block.Folded(folded.summary(), withCharts(folded.blocks(), charts)));
            } else {
                shown.add(block);
            }
        }
        return shown;
    }
}
