package dev.idlebench.harness.trace.read.csv;

import dev.idlebench.harness.input.BadInputException;
import dev.idlebench.harness.trace.read.shared.TraceColumn;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Where a CSV's header is, and what separates its cells: whichever separator brings the right headings to light. */
public record CsvLayout(char separator, int line, CsvHeader header) {
    private static final int LINES_SEARCHED = 100;

    /** Searches the start of a file. Without a sound header, the error is about the row that is most like one. */
    public static CsvLayout find(String file, byte[] start, Map<TraceColumn, String> named) {
        List<CsvLayout> candidates = new ArrayList<>();
        BadInputException malformed = null;
        for (char separator : new char[] {',', ';', '\t'}) {
            CsvRows rows = new CsvRows(new ByteArrayInputStream(start), separator, 0);
            try {
                while (rows.next() && rows.line() <= LINES_SEARCHED) {
                    candidates.add(new CsvLayout(separator, (int) rows.line(), new CsvHeader(rows.cells(), named)));
                }
            } catch (BadInputException e) {
                malformed = e.at(file + ":" + rows.line()); // Perhaps only under this separator.
            }
        }
        CsvLayout best = candidates.stream()
                .filter(layout -> layout.width() > 0)
                .min(Comparator.comparingInt(
                                (CsvLayout layout) -> layout.header.missing().size())
                        .thenComparing(layout -> layout.width() < 2)
                        .thenComparing(CsvLayout::isComment)
                        .thenComparingInt(CsvLayout::line)
                        .thenComparingLong(layout -> -layout.width()))
                .orElse(null);
        boolean found = best != null && best.header.missing().isEmpty();
        if (!found && candidates.stream().anyMatch(CsvLayout::isBinary)) {
            throw new BadInputException(file + ": is not a text file; save it as CSV, in UTF-8");
        }
        if (best == null) {
            throw malformed != null
                    ? malformed
                    : new BadInputException(
                            file + ": is empty; a trace starts with a header row such as time,connection");
        }
        try {
            best.header.check();
        } catch (BadInputException e) {
            throw e.at(file + ":" + best.line);
        }
        return best;
    }

    private long width() {
        return header.cells().stream().filter(cell -> !cell.isEmpty()).count();
    }

    private boolean isBinary() {
        return header.cells().stream().anyMatch(cell -> cell.indexOf(0) >= 0);
    }

    private boolean isComment() {
        return header.cells().get(0).startsWith("#");
    }
}
