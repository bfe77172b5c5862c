package dev.idlebench.harness.trace.read.log;

import dev.idlebench.harness.trace.read.shared.Addresses;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** Lines in one {@link LogLayout}. */
final class PatternLines implements LineForm {
    private static final Pattern PRIVATE = Pattern.compile("(10|127|192\\.168|172\\.(1[6-9]|2\\d|3[01]))\\.|\\[");

    private final LogLayout layout;
    private final List<String> names;
    private final List<LinePattern> starts;
    private final LinePattern rest;
    private final int forwarded;
    /** The start and the end of each field in the line. */
    private final int[] spans;

    private String line = "";
    private int end;

    PatternLines(LogLayout layout) {
        List<String> found = new ArrayList<>();
        this.layout = layout;
        starts = layout.starts().stream()
                .map(start -> new LinePattern(start, found))
                .toList();
        rest = new LinePattern(Objects.requireNonNullElse(layout.rest(), ""), found);
        names = List.copyOf(found);
        forwarded = names.indexOf("http_x_forwarded_for");
        spans = new int[2 * names.size()];
    }

    @Override
    public Line take(String text) {
        Arrays.fill(spans, 0);
        boolean fits = fits(text) || (text.contains("  ") && fits(text.replaceAll(" +", " ")));
        return fits ? Line.REQUEST : Line.STRAY;
    }

    private boolean fits(String text) {
        line = text;
        int own = LinePrefix.afterFileName(text);
        return fitsFrom(own) || (own > 0 && fitsFrom(0)) || fitsFrom(LinePrefix.afterCollector(text));
    }

    private boolean fitsFrom(int from) {
        for (LinePattern start : starts) {
            end = start.match(line, from, spans);
            if (end >= 0 && (layout.rest() != null || end == line.length())) {
                end = rest.matchSome(line, end, spans);
                return true;
            }
        }
        return false;
    }

    @Override
    public String value(int field) {
        return field == forwarded && spans[2 * field + 1] == 0
                ? addressAfterTheFields()
                : line.substring(spans[2 * field], spans[2 * field + 1]);
    }

    /** Operators append the forwarded client in many ways. A private address with a port is an upstream's. */
    private String addressAfterTheFields() {
        for (int from = end, to = end; to <= line.length(); to++) {
            if (to == line.length() || " \t\"=,;|".indexOf(line.charAt(to)) >= 0) {
                String word = Addresses.isIp(line, from, to) ? line.substring(from, to) : "";
                if (!word.isEmpty()
                        && !(Addresses.hasPort(word) && PRIVATE.matcher(word).lookingAt())) {
                    return word;
                }
                from = to + 1;
            }
        }
        return "";
    }

    @Override
    public List<String> names() {
        return names;
    }

    @Override
    public String description() {
        return layout.description();
    }
}
