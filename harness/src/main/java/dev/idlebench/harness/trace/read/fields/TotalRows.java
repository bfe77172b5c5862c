package dev.idlebench.harness.trace.read.fields;

import dev.idlebench.harness.input.BadInputException;
import dev.idlebench.harness.input.Messages;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ObjLongConsumer;
import java.util.stream.IntStream;

/** Keeps a spreadsheet's totals out of a table's events, and lets in a user who is called Total. */
final class TotalRows {
    private static final Set<String> KINDS = Set.of("open", "data", "close");
    private static final List<String> WORDS = List.of("total", "totals", "sum", "subtotal", "grand total");
    private static final Set<String> NOBODY = Set.of("subtotal", "grand total");

    private record Doubtful(String name, Row row, long line) {}

    private final RowNumbers numbers;
    private final ObjLongConsumer<Row> events;
    /** Totals come last, so these are events if an ordinary row follows, or if their name has been a user's. */
    private final List<Doubtful> doubtful = new ArrayList<>();

    private final Set<String> users = new TreeSet<>();
    private long skipped;
    private long firstSkipped = Long.MAX_VALUE;

    TotalRows(RowNumbers numbers, ObjLongConsumer<Row> events) {
        this.numbers = numbers;
        this.events = events;
    }

    void filter(Picks picks, Row row, long line) {
        String connection = picks.connection().of(row);
        String time = picks.time().part(row, 0);
        String event = picks.event().of(row);
        boolean inTime = isTotal(time) || isTotal(picks.date().of(row));
        if (Row.isBlank(connection) && Row.isBlank(time) && event.length() <= 1) {
            skip(line); // Such as the units of other columns.
        } else if (!(inTime || isTotal(connection)) || KINDS.contains(event.toLowerCase(Locale.ROOT))) {
            settle(true);
            events.accept(row, line);
        } else if (inTime || !event.isEmpty() || NOBODY.contains(connection.toLowerCase(Locale.ROOT))) {
            skip(line);
        } else if (numbers.isSum(time)) {
            skip(line);
        } else {
            List<String> copy = IntStream.range(0, picks.fields().names().size())
                    .mapToObj(row::value)
                    .toList();
            doubtful.add(new Doubtful(connection, copy::get, line));
        }
    }

    /** Takes the rows that are still in doubt, and says what became of all. */
    List<String> finish() {
        settle(false);
        List<String> notes = new ArrayList<>();
        if (skipped > 0) {
            notes.add("Skipped " + Messages.count(skipped, "row")
                    + " of totals or with neither a time nor a connection, the first at line " + firstSkipped + ".");
        }
        users.forEach(name -> notes.add(Messages.quote(name) + " is read as a connection, and not as a total."));
        return notes;
    }

    private void settle(boolean followed) {
        if (doubtful.isEmpty()) {
            return;
        }
        for (Doubtful held : doubtful) {
            if ((followed || users.contains(held.name())) && isEvent(held)) {
                users.add(held.name());
            } else {
                skip(held.line());
            }
        }
        doubtful.clear();
    }

    private boolean isEvent(Doubtful held) {
        try {
            events.accept(held.row(), held.line());
            return true;
        } catch (BadInputException e) {
            return false; // It has no time like those of the other rows.
        }
    }

    private void skip(long line) {
        skipped++;
        firstSkipped = Math.min(firstSkipped, line);
        numbers.startSubtotal();
    }

    private static boolean isTotal(String cell) {
        for (String word : WORDS) {
            if (word.equalsIgnoreCase(cell)) {
                return true;
            }
        }
        return false;
    }
}
