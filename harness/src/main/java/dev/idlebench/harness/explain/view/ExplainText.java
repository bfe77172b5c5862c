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
    private static final int WIDTH = 120;
    // The strategies share these. The built-in story needs under half.
    private static final int MOST_LINES_OF_STEPS = 1_500;

    private ExplainText() {}

    public static List<String> lines(Explanation explanation) {
        Story story = explanation.story();
        List<String> lines = new ArrayList<>(List.of(story.setting(), "A * marks the entries that changed."));
        for (Take take : explanation.takes()) {
            lines.add("");
            lines.add("== " + take.strategy().name() + ": " + take.strategy().description());
            lines.add("   " + take.frames().get(0).sketch().caption());
            lines.addAll(
                    steps(story, take, MOST_LINES_OF_STEPS / explanation.takes().size()));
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
        return wrapped(lines);
    }

    /** The first steps, as many as fit. */
    private static List<String> steps(Story story, Take take, int mostLines) {
        List<String> lines = new ArrayList<>();
        for (int index = 1; index < take.frames().size(); index++) {
            List<String> step = wrapped(step(story, take.frames().get(index)));
            if (lines.size() + step.size() > mostLines) {
                lines.add("");
                lines.add(
                        "The page has the rest: " + Messages.count(take.frames().size() - index, "more step") + ".");
                break;
            }
            lines.addAll(step);
        }
        return lines;
    }

    /** Breaks long lines at spaces. What follows hangs under a place's entries, or else is indented a little. */
    private static List<String> wrapped(List<String> lines) {
        List<String> wrapped = new ArrayList<>();
        for (String line : lines) {
            String rest = Messages.printable(line);
            int bar = rest.startsWith(INDENT) ? rest.indexOf(" | ") : -1;
            String hang = " ".repeat(bar < 0 ? 2 : Math.min(bar + 3, WIDTH / 2));
            while (rest.length() > WIDTH && rest.lastIndexOf(' ', WIDTH) > hang.length()) {
                int end = breakIn(rest);
                wrapped.add(rest.substring(0, end));
                rest = hang + rest.substring(end + 1);
            }
            wrapped.add(rest);
        }
        return wrapped;
    }

    /** The last space that fits: after a clause or else a comma, if one ends past the middle. */
    private static int breakIn(String line) {
        int clause = Math.max(line.lastIndexOf(". ", WIDTH - 1), line.lastIndexOf("; ", WIDTH - 1));
        int mark = clause > WIDTH / 2 ? clause : line.lastIndexOf(", ", WIDTH - 1);
        return mark > WIDTH / 2 ? mark + 1 : line.lastIndexOf(' ', WIDTH);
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
