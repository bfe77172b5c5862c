package dev.idlebench.harness.trace.read.time;

import static java.time.temporal.ChronoField.ERA;
import static java.time.temporal.ChronoField.INSTANT_SECONDS;

import dev.idlebench.harness.input.Messages;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.concurrent.TimeUnit;

/** Times in a pattern that the user gave: a date and a time of day, or a time of day alone. */
public final class PatternTimes implements Times {
    private static final String EXAMPLE = "write it like \"dd/MM/yyyy HH:mm:ss.SSS\"";
    private static final long HALF_A_DAY = TimeUnit.HOURS.toNanos(12);

    private final String pattern;
    private final DateTimeFormatter formatter;
    private final boolean timeOfDayOnly;
    private final LocalClock clock;
    private boolean isLocal;
    private long previous = -1;

    public PatternTimes(String pattern, LocalClock clock) {
        this.clock = clock;
        this.pattern = pattern;
        this.formatter = compile(pattern);
        this.timeOfDayOnly = pattern.replaceAll("'[^']*'", "").matches("[HhkKmsSna\\P{Alpha}]*");
    }

    public static DateTimeFormatter compile(String pattern) {
        if (pattern.contains("%")) {
            throw Times.bad(pattern, "is a strftime pattern, where a Java one is needed; " + EXAMPLE);
        }
        try {
            // Strict, or 31 April would pass as the 30th; yyyy then needs an era.
            return new DateTimeFormatterBuilder()
                    .parseCaseInsensitive()
                    .appendPattern(pattern)
                    .parseDefaulting(ERA, 1)
                    .toFormatter(Locale.ENGLISH)
                    .withResolverStyle(ResolverStyle.STRICT);
        } catch (IllegalArgumentException e) {
            throw Times.bad(pattern, "is not a time pattern; " + EXAMPLE);
        }
    }

    @Override
    public long parse(String text) {
        TemporalAccessor parsed;
        try {
            parsed = formatter.parse(text);
        } catch (DateTimeException e) {
            throw Times.bad(
                    text, "is not a time of the form " + Messages.quote(pattern) + "; correct it or --time-format");
        }
        LocalDate date = parsed.query(TemporalQueries.localDate());
        LocalTime time = parsed.query(TemporalQueries.localTime());
        if (time == null || (date == null && !timeOfDayOnly)) {
            throw Times.bad(pattern, "does not give a whole date and time; " + EXAMPLE);
        }
        if (date == null) {
            return withinOneDay(time.toNanoOfDay(), text);
        }
        isLocal = !parsed.isSupported(INSTANT_SECONDS);
        return Times.epochNanos(isLocal ? clock.instant(date.atTime(time), text) : Instant.from(parsed), text);
    }

    public boolean hasDate() {
        return !timeOfDayOnly;
    }

    private long withinOneDay(long nanos, String text) {
        if (previous >= 0 && Math.abs(nanos - previous) > HALF_A_DAY) {
            throw Times.bad(text, "may lie across midnight from the row before; add the date to the times");
        }
        previous = nanos;
        return nanos;
    }

    @Override
    public String description() {
        return Messages.quote(pattern) + (isLocal ? " " + clock.description() : "");
    }
}
