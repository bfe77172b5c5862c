package dev.idlebench.harness.trace.read.csv;

import dev.idlebench.harness.input.BadInputException;
import dev.idlebench.harness.input.Durations;
import dev.idlebench.harness.input.Messages;
import dev.idlebench.harness.trace.EventKind;
import dev.idlebench.harness.trace.read.shared.ReadOptions;
import dev.idlebench.harness.trace.read.shared.TraceBuilder;
import dev.idlebench.harness.trace.read.shared.TraceColumn;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Turns the rows below a CSV's header into events. */
final class CsvEvents {
    private static final Set<String> BLANK = Set.of("", "-");
    private static final Set<String> KINDS = Set.of("open", "data", "close");
    private static final List<String> TOTALS = List.of("total", "totals", "subtotal", "grand total", "sum");

    private final TraceBuilder builder;
    private final CsvNumbers numbers;
    private final int timeColumn;
    private final int connectionColumn;
    private final int eventColumn;
    private final int timeoutColumn;
    private long latest = Long.MIN_VALUE;
    private long latestLine;
    private long end = Long.MAX_VALUE;
    private long endLine;
    private long decorations;
    private long firstDecoration;

    CsvEvents(CsvLayout layout, ReadOptions options, TraceBuilder builder) {
        CsvHeader header = layout.header();
        this.builder = builder;
        this.numbers = new CsvNumbers(layout, options);
        this.timeColumn = header.index(TraceColumn.TIME);
        this.connectionColumn = header.index(TraceColumn.CONNECTION);
        this.eventColumn = header.index(TraceColumn.EVENT);
        this.timeoutColumn =
                options.timeout().isPresent() || !options.usesTimeouts() ? -1 : header.index(TraceColumn.TIMEOUT);
        if (timeoutColumn != header.index(TraceColumn.TIMEOUT)) {
            builder.note(
                    options.usesTimeouts()
                            ? "The timeout column is overridden by --timeout "
                                    + Durations.format(options.timeout().getAsLong()) + "."
                            : "The timeout column is not used.");
        }
    }

    void read(List<String> row, long line) {
        if (numbers.takeUnits(cell(row, timeColumn), cell(row, timeoutColumn))) {
            builder.note("Line " + line + " is read as a row of units.");
            return;
        }
        if (isDecoration(row)) {
            firstDecoration = decorations++ == 0 ? line : firstDecoration;
            return;
        }
        long time = numbers.time(cell(row, timeColumn), line);
        String event = cell(row, eventColumn);
        switch (event.toLowerCase(Locale.ROOT)) {
            case "", "data" -> add(time, EventKind.DATA, row, line);
            case "open" -> add(time, EventKind.OPEN, row, line);
            case "close" -> add(time, EventKind.CLOSE, row, line);
            case "end" -> end(time, line);
            default ->
                throw new BadInputException("unknown event " + Messages.quote(event)
                        + "; use open, data, close or end, or count every row as data with --columns event=");
        }
    }

    /** A spreadsheet's totals, or a row with neither a time nor a connection, such as the units of other columns. */
    private boolean isDecoration(List<String> row) {
        String connection = cell(row, connectionColumn);
        String time = cell(row, timeColumn);
        String event = cell(row, eventColumn);
        if (isTotal(time) || isTotal(connection)) {
            return !KINDS.contains(event.toLowerCase(Locale.ROOT));
        }
        return BLANK.contains(connection) && BLANK.contains(time) && event.length() <= 1;
    }

    private static boolean isTotal(String cell) {
        for (String word : TOTALS) {
            if (word.equalsIgnoreCase(cell)) {
                return true;
            }
        }
        return false;
    }

    private void add(long time, EventKind kind, List<String> row, long line) {
        String connection = cell(row, connectionColumn);
        if (connection.isEmpty()) {
            throw new BadInputException("the connection is blank; fill it in or remove the row");
        }
        if (time > latest) {
            latest = time;
            latestLine = line;
        }
        builder.add(time, connection, kind, numbers.timeout(cell(row, timeoutColumn), line));
    }

    private void end(long time, long line) {
        if (endLine > 0) {
            throw new BadInputException("a second end, after that on line " + endLine
                    + "; end is for the whole trace, so write close for one connection");
        }
        end = time;
        endLine = line;
        builder.extendTo(time);
    }

    /** Checks what only the whole file can show. */
    void finish(String file) {
        numbers.finish(file, builder);
        if (decorations > 0) {
            builder.note("Skipped " + Messages.count(decorations, "row")
                    + " of totals or with neither a time nor a connection, the first at line " + firstDecoration + ".");
        }
        if (latest > end) {
            throw new BadInputException("the event is later than the end on line " + endLine
                            + "; move or remove the end, or write close if only a connection ended")
                    .at(file + ":" + latestLine);
        }
    }

    private static String cell(List<String> row, int column) {
        return column < 0 || column >= row.size() ? "" : row.get(column);
    }
}
