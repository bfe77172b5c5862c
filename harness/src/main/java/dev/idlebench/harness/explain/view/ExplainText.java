package dev.idlebench.harness.explain.view;

import static dev.idlebench.spi.support.SketchText.seconds;
import static java.util.stream.Collectors.joining;

import dev.idlebench.harness.explain.Explanation;
import dev.idlebench.harness.explain.Explanation.Take;
import dev.idlebench.harness.explain.Frame;
import dev.idlebench.harness.explain.Story;
import dev.idlebench.harness.input.Messages;
import dev.idlebench.spi.Sketch;
import dev.idlebench.spi.support.SketchText;
import java.util.ArrayList;
import java.util.List;

/** An explanation for a terminal: the story once for each strategy, and then who evicted whom how exactly. */
public final class ExplainText {
    private static final String INDENT = "    ";

    private ExplainText() {}

    public static List<String> lines(Explanation explanation) {
        Story story = explanation.story();
        List<String> lines = new ArrayList<>(List.of(story.setting(), "A * marks the entries that changed."));
        for (Take take : explanation.takes()) {
            lines.add("");
            lines.add("== " + take.strategy().name() + ": " + take.strategy().description());
            lines.add("   " + take.frames().get(0).sketch().caption());
            take.frames().stream().skip(1).forEach(frame -> lines.addAll(step(story, frame)));
        }
        lines.addAll(List.of("", "== Evictions"));
        int width = explanation.takes().stream()
                .mapToInt(take -> take.strategy().name().length())
                .max()
                .orElseThrow();
        for (Take take : explanation.takes()) {
            String name = take.strategy().name();
            lines.add(name + " ".repeat(width - name.length() + 2) + evictions(story, take));
        }
        return lines.stream().map(Messages::printable).toList();
    }

    private static List<String> step(Story story, Frame frame) {
        Sketch sketch = frame.sketch();
        Sketch occupied = new Sketch(
                sketch.shape(),
                sketch.caption(),
                sketch.places().stream()
                        .filter(place -> !place.entries().isEmpty())
                        .toList());
        List<String> lines = new ArrayList<>(List.of(
                "", seconds(frame.moment().time()) + ": " + story.heading(frame.moment()) + ". " + frame.line()));
        SketchText.lines(
                        occupied,
                        entry -> (frame.changed().contains(entry) ? "*" : "")
                                + story.names().get(entry.id()),
                        Integer.MAX_VALUE)
                .forEach(line -> lines.add(INDENT + line));
        if (occupied.places().isEmpty()) {
            lines.add(INDENT + "(empty)");
        }
        return lines;
    }

    private static String evictions(Story story, Take take) {
        String all = take.frames().stream()
                .flatMap(frame -> frame.evictions().stream())
                .map(eviction -> story.names().get(eviction.id()) + " " + eviction.verdict())
                .collect(joining(", "));
        return all.isEmpty() ? "none" : all;
    }
}
