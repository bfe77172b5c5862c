package dev.idlebench.spi.support;

import static java.util.stream.Collectors.joining;

import dev.idlebench.spi.Sketch;
import dev.idlebench.spi.Sketch.Entry;
import dev.idlebench.spi.Sketch.Place;
import dev.idlebench.spi.Sketch.Shape;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Draws a {@link Sketch} as text, a place to a line:
 *
 * <pre>
 * bucket 0 at 4 s | #0 (2 refs), #1 (1 ref)
 * bucket 1        |
 * bucket 2 at 6 s | #0 (2 refs)
 * </pre>
 */
public final class SketchText {
    /** So many places, and entries in a place, fit on a screen. */
    public static final int SCREENFUL = 20;

    private SketchText() {}

    /** Returns the caption and the places, with each connection as its id. */
    public static String draw(Sketch sketch) {
        return Stream.concat(Stream.of(sketch.caption()), lines(sketch, entry -> "#" + entry.id(), SCREENFUL).stream())
                .collect(joining("\n  "));
    }

    /** Returns a line for each place. Places beyond the first {@code most}, and entries likewise, are only counted. */
    public static List<String> lines(Sketch sketch, Function<Entry, String> names, int most) {
        List<Place> places = sketch.places().stream().limit(most).toList();
        boolean heap = sketch.shape() == Shape.HEAP && !places.isEmpty();
        List<Place> ordered = heap ? subtree(places, sketch.arity(), 0) : places;
        int width = places.stream()
                .mapToInt(place -> label(place, heap).length())
                .max()
                .orElse(0);
        List<String> lines = new ArrayList<>();
        for (Place place : ordered) {
            String label = label(place, heap);
            lines.add((label + " ".repeat(width - label.length()) + " | " + entries(sketch, place, names, most))
                    .stripTrailing());
        }
        if (sketch.places().size() > most) {
            lines.add("and " + (sketch.places().size() - most) + " more");
        }
        return lines;
    }

    /** Returns what there is to say of an entry beyond its name and its place's time, which may be nothing. */
    public static String note(Sketch sketch, Place place, Entry entry) {
        if (entry.isClosed()) {
            return "closed";
        }
        if (entry.references() > 0) {
            return entry.references() + (entry.references() == 1 ? " ref" : " refs");
        }
        return sketch.shape() == Shape.LIST || entry.due() != place.time() ? "due " + seconds(entry.due()) : "";
    }

    /** Returns nanoseconds as exact seconds, such as "0.25 s". */
    public static String seconds(long nanos) {
        return BigDecimal.valueOf(nanos, 9).stripTrailingZeros().toPlainString() + " s";
    }

    /** Each node before its children, so that indenting shows the tree. */
    private static List<Place> subtree(List<Place> nodes, int arity, int index) {
        List<Place> subtree = new ArrayList<>(List.of(nodes.get(index)));
        for (int child = arity * index + 1; child <= arity * index + arity && child < nodes.size(); child++) {
            subtree.addAll(subtree(nodes, arity, child));
        }
        return subtree;
    }

    private static String label(Place place, boolean indented) {
        return "  ".repeat(indented ? Math.max(0, Math.min(place.level(), Integer.SIZE)) : 0)
                + place.name()
                + (place.time() == Sketch.NO_TIME ? "" : " at " + seconds(place.time()));
    }

    private static String entries(Sketch sketch, Place place, Function<Entry, String> names, int most) {
        String shown = place.entries().stream()
                .limit(most)
                .map(entry -> {
                    String note = note(sketch, place, entry);
                    return (names.apply(entry) + (note.isEmpty() ? "" : " (" + note + ")")).strip();
                })
                .collect(joining(", "));
        int hidden = place.entries().size() - most;
        return hidden > 0 ? shown + " and " + hidden + " more" : shown;
    }
}
