package dev.idlebench.harness.trace.read.csv;

import static java.util.stream.Collectors.joining;

import dev.idlebench.harness.input.BadInputException;
import dev.idlebench.harness.input.Durations;
import dev.idlebench.harness.input.Messages;
import dev.idlebench.harness.trace.read.shared.TraceColumn;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A row taken as the header: which cell heads which column. */
final class CsvHeader {
    private static final List<String> WIRESHARK = List.of("no", "source", "destination", "protocol");

    private final List<String> cells;
    private final List<String> keys;
    private final Map<TraceColumn, String> named;
    private final Map<TraceColumn, List<Integer>> matches = new EnumMap<>(TraceColumn.class);

    CsvHeader(List<String> cells, Map<TraceColumn, String> named) {
        this.cells = List.copyOf(cells);
        this.keys = cells.stream().map(CsvHeader::key).toList();
        this.named = named;
        for (TraceColumn column : TraceColumn.values()) {
            matches.put(column, find(column));
        }
    }

    /** Reduces a heading to its words, so that {@code "# Time (ms)"} and {@code time_ms} are the same. */
    private static String key(String heading) {
        return Normalizer.normalize(heading, Normalizer.Form.NFKC)
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^\\p{L}\\p{N}]+", " ")
                .strip()
                .replace(' ', '_');
    }

    /** Returns the unit that a heading ends in, as {@code time_ms} and {@code (s)} do. */
    static Optional<TimeUnit> unit(String heading) {
        String key = key(heading);
        // A closing d, h, m or min more often means something else, as in time_min.
        return Durations.unit(key.substring(key.lastIndexOf('_') + 1)).filter(unit -> unit.toSeconds(1) <= 1);
    }

    private List<Integer> find(TraceColumn column) {
        String name = named.get(column);
        List<Predicate<Integer>> bestFirst = new ArrayList<>();
        if (name == null) {
            // No known heading outranks another: beside a timestamp, a "time" is often a duration.
            bestFirst.add(cell -> isFree(cell)
                    && column.headings().stream()
                            .anyMatch(heading -> keys.get(cell).equals(heading) || isWithUnit(cell, heading)));
        } else if (!name.isEmpty()) {
            String key = key(name);
            bestFirst.add(cell -> cells.get(cell).equals(name));
            bestFirst.add(cell -> !key.isEmpty() && keys.get(cell).equals(key));
        }
        return bestFirst.stream()
                .map(test ->
                        IntStream.range(0, cells.size()).boxed().filter(test).toList())
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    private boolean isFree(int cell) {
        return named.values().stream().noneMatch(cells.get(cell)::equalsIgnoreCase);
    }

    private boolean isWithUnit(int cell, String heading) {
        String key = keys.get(cell);
        return key.startsWith(heading + "_")
                && key.lastIndexOf('_') == heading.length()
                && unit(key).isPresent();
    }

    /** Returns the column's place in a row, or -1. */
    int index(TraceColumn column) {
        List<Integer> found = matches.getOrDefault(column, List.of());
        return found.isEmpty() ? -1 : found.get(0);
    }

    Optional<TimeUnit> unit(TraceColumn column) {
        return index(column) < 0 ? Optional.empty() : unit(cells.get(index(column)));
    }

    List<String> cells() {
        return cells;
    }

    /** The columns that are required or were asked for, and are not here. */
    List<TraceColumn> missing() {
        return Stream.of(TraceColumn.values())
                .filter(column -> index(column) < 0
                        && (column.isRequired()
                                || !named.getOrDefault(column, "").isEmpty()))
                .toList();
    }

    /** Throws unless each column is here as needed, and once. */
    void check() {
        if (missing().contains(TraceColumn.CONNECTION) && keys.containsAll(WIRESHARK)) {
            throw new BadInputException("Wireshark's CSV export lacks the ports that tell connections apart;"
                    + " give the capture itself, saved as pcap or pcapng");
        }
        if (!missing().isEmpty()) {
            String wanted = missing().stream()
                    .map(column -> Messages.quote(named.getOrDefault(column, column.heading())))
                    .collect(joining(" or "));
            String example = missing().stream()
                    .map(column -> column.heading() + "=HEADING")
                    .collect(joining(","));
            throw new BadInputException("no column " + wanted + " among " + list(cells) + "; give --columns " + example
                    + ", or add a header row such as time,connection");
        }
        matches.forEach((column, found) -> {
            if (found.size() > 1) {
                throw new BadInputException("several columns could be the " + column.heading() + ": "
                        + list(found.stream().map(cells::get).toList()) + "; give --columns " + column.heading()
                        + "=HEADING, or rename all but one");
            }
        });
    }

    /** Says which headings were not the usual ones, and which were not read. */
    List<String> notes() {
        List<String> notes = new ArrayList<>();
        List<String> ignored = new ArrayList<>(cells);
        for (TraceColumn column : TraceColumn.values()) {
            if (index(column) >= 0) {
                String heading = ignored.set(index(column), "");
                if (!keys.get(index(column)).equals(column.heading())) {
                    notes.add("The " + column.heading() + " is in the column " + Messages.quote(heading) + ".");
                }
            }
        }
        ignored.removeIf(String::isEmpty);
        if (!ignored.isEmpty()) {
            notes.add("Ignored " + Messages.count(ignored.size(), "column") + ": " + list(ignored) + ".");
        }
        return notes;
    }

    private static String list(List<String> headings) {
        return headings.stream().limit(12).map(Messages::quote).collect(joining(", "))
                + (headings.size() > 12 ? ", ..." : "");
    }
}
