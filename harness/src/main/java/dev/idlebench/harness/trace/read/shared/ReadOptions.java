package dev.idlebench.harness.trace.read.shared;

import dev.idlebench.harness.input.BadInputException;
import dev.idlebench.harness.input.Durations;
import dev.idlebench.harness.input.Messages;
import dev.idlebench.harness.input.Names;
import dev.idlebench.harness.trace.read.time.PatternTimes;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;

/**
 * What a user says about a trace file. Start from {@link #DEFAULTS}; methods that take text take it as it was typed,
 * and throw {@link BadInputException}.
 *
 * @param timeout nanoseconds for every connection, in place of the file's
 * @param columns the file's heading for a column; an empty one leaves an optional column unread
 * @param timeUnit the unit of times that are numbers
 * @param timeFormat the {@link java.time.format.DateTimeFormatter} pattern of times that are not
 * @param serverPort the service to take from a packet capture
 * @param usesTimeouts whether the caller will look at the trace's timeouts
 */
public record ReadOptions(
        OptionalLong timeout,
        Map<TraceColumn, String> columns,
        Optional<TimeUnit> timeUnit,
        Optional<String> timeFormat,
        OptionalInt serverPort,
        boolean usesTimeouts) {
    public static final ReadOptions DEFAULTS = new ReadOptions(
            OptionalLong.empty(), Map.of(), Optional.empty(), Optional.empty(), OptionalInt.empty(), true);

    public ReadOptions {
        columns = Map.copyOf(columns);
        if (timeout.orElse(1) <= 0) {
            throw new IllegalArgumentException("timeout must be positive: " + timeout);
        }
        if (timeUnit.isPresent() && timeFormat.isPresent()) {
            throw new BadInputException("--time-unit is for numbers and --time-format for dates; give only one");
        }
    }

    public ReadOptions withTimeout(long nanos) {
        return new ReadOptions(OptionalLong.of(nanos), columns, timeUnit, timeFormat, serverPort, usesTimeouts);
    }

    /** Takes a list such as {@code time=ts,connection=conn_id}. */
    public ReadOptions withColumns(String list) {
        Map<TraceColumn, String> named = new EnumMap<>(TraceColumn.class);
        for (String item : list.split(",", -1)) {
            String[] pair = item.split("=", 2);
            TraceColumn column = Names.find("column", pair[0], List.of(TraceColumn.values()), TraceColumn::heading);
            if (pair.length < 2 || (pair[1].isBlank() && column.isRequired())) {
                throw new BadInputException(
                        Messages.quote(item) + " names no heading; write it like time=ts,connection=conn_id");
            }
            if (named.put(column, pair[1].strip()) != null) {
                throw new BadInputException("the column " + column.heading() + " is named twice; keep one");
            }
        }
        return new ReadOptions(timeout, named, timeUnit, timeFormat, serverPort, usesTimeouts);
    }

    /** Takes {@code s}, {@code ms}, {@code us} or {@code ns}. */
    public ReadOptions withTimeUnit(String name) {
        String unknown = "unknown time unit " + Messages.quote(name) + "; choose from s, ms, us, ns, d";
        TimeUnit unit = Durations.unit(name.strip()).orElseThrow(() -> new BadInputException(unknown));
        return new ReadOptions(timeout, columns, Optional.of(unit), timeFormat, serverPort, usesTimeouts);
    }

    /** Takes a pattern such as {@code dd/MM/yyyy HH:mm:ss}. */
    public ReadOptions withTimeFormat(String pattern) {
        PatternTimes.compile(pattern);
        return new ReadOptions(timeout, columns, timeUnit, Optional.of(pattern), serverPort, usesTimeouts);
    }

    public ReadOptions withServerPort(String text) {
        int port = text.strip().matches("\\d{1,5}") ? Integer.parseInt(text.strip()) : 0;
        if (port < 1 || port > 65_535) {
            throw new BadInputException(Messages.quote(text) + " is not a port; give one number from 1 to 65535");
        }
        return new ReadOptions(timeout, columns, timeUnit, timeFormat, OptionalInt.of(port), usesTimeouts);
    }

    /** For a caller that has no use for timeouts: the file's are not read, and none is missed. */
    public ReadOptions withoutTimeouts() {
        return new ReadOptions(OptionalLong.empty(), columns, timeUnit, timeFormat, serverPort, false);
    }

    public boolean describesCsv() {
        return !columns.isEmpty() || timeUnit.isPresent() || timeFormat.isPresent();
    }
}
