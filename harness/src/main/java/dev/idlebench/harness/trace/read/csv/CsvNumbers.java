package dev.idlebench.harness.trace.read.csv;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.idlebench.harness.input.BadInputException;
import dev.idlebench.harness.input.Durations;
import dev.idlebench.harness.trace.read.shared.ReadOptions;
import dev.idlebench.harness.trace.read.shared.TraceBuilder;
import dev.idlebench.harness.trace.read.shared.TraceColumn;
import dev.idlebench.harness.trace.read.time.Decimals;
import dev.idlebench.harness.trace.read.time.IsoTimes;
import dev.idlebench.harness.trace.read.time.NumericTimes;
import dev.idlebench.harness.trace.read.time.PatternTimes;
import dev.idlebench.harness.trace.read.time.SpreadsheetTimes;
import dev.idlebench.harness.trace.read.time.Times;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Reads the time and timeout cells of a CSV. The first time decides how all are read. */
final class CsvNumbers {
    private final ReadOptions options;
    private final Decimals timeDecimals;
    private final Decimals timeoutDecimals;
    private Optional<TimeUnit> timeUnit;
    private TimeUnit timeoutUnit;
    private @Nullable Times times;
    private long firstLine;
    private String latestTimeoutText = "";
    private long latestTimeout;

    CsvNumbers(CsvLayout layout, ReadOptions options) {
        this.options = options;
        this.timeDecimals = new Decimals(layout.separator());
        this.timeoutDecimals = new Decimals(layout.separator());
        this.timeUnit = layout.header().unit(TraceColumn.TIME);
        this.timeoutUnit = layout.header().unit(TraceColumn.TIMEOUT).orElse(SECONDS);
    }

    /** Takes a row of units below the header, and returns whether these cells are one. */
    boolean takeUnits(String time, String timeout) {
        if (times != null
                || (time + timeout).chars().anyMatch(Character::isDigit)
                || CsvHeader.unit(time).or(() -> CsvHeader.unit(timeout)).isEmpty()) {
            return false;
        }
        timeUnit = CsvHeader.unit(time).or(() -> timeUnit);
        timeoutUnit = CsvHeader.unit(timeout).orElse(timeoutUnit);
        return true;
    }

    long time(String text, long line) {
        if (text.isEmpty()) {
            throw new BadInputException("the time is blank; fill it in or remove the row");
        }
        timeDecimals.setLine(line);
        if (times == null) {
            times = choose(text);
            firstLine = line;
        }
        return times.parse(text);
    }

    private Times choose(String first) {
        if (options.timeFormat().isPresent()) {
            return new PatternTimes(options.timeFormat().get());
        }
        if (!Decimals.looksNumeric(first)) {
            return new IsoTimes(first);
        }
        if (options.timeUnit().isPresent()) {
            return NumericTimes.in(options.timeUnit().get(), timeDecimals);
        }
        NumericTimes numbers = timeUnit.map(unit -> NumericTimes.in(unit, timeDecimals))
                .orElseGet(() -> NumericTimes.guess(first, timeDecimals));
        return new SpreadsheetTimes(numbers, first, timeUnit.isEmpty());
    }

    long timeout(String text, long line) {
        if (text.isEmpty()) {
            return TraceBuilder.UNCHANGED;
        }
        if (!text.equals(latestTimeoutText)) {
            timeoutDecimals.setLine(line);
            try {
                latestTimeout = parseTimeout(text);
            } catch (BadInputException e) {
                throw new BadInputException("the timeout " + e.getMessage(), e);
            }
            latestTimeoutText = text;
        }
        return latestTimeout;
    }

    private long parseTimeout(String text) {
        if (Character.isDigit(text.charAt(0)) && Character.isLetter(text.charAt(text.length() - 1))) {
            return Durations.parse(text);
        }
        try {
            long nanos = Decimals.toNanos(timeoutDecimals.parse(text), timeoutUnit);
            if (nanos <= 0) {
                throw Times.bad(text, "is not positive; correct it, or leave it blank to keep the connection's");
            }
            return nanos;
        } catch (ArithmeticException e) {
            throw Times.bad(text, "is too long; give at most 292 years");
        }
    }

    /** Refuses numbers that stayed ambiguous to the end of the file, and says how the rest were read. */
    void finish(String file, TraceBuilder builder) {
        if (times != null) {
            builder.note("Times are read as " + times.description() + ".");
            try {
                times.finish();
            } catch (BadInputException e) {
                throw e.at(file + ":" + firstLine);
            }
        }
        if (timeoutDecimals.isUsed()) {
            builder.note("Timeouts are read as " + NumericTimes.name(timeoutUnit) + ".");
        }
        timeDecimals.finish(file).ifPresent(builder::note);
        timeoutDecimals.finish(file).ifPresent(builder::note);
    }
}
