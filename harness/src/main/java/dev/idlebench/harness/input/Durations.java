package dev.idlebench.harness.input;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as people write them, such as {@code 100ms} and {@code 1.5 s}, to and from nanoseconds. */
public final class Durations {
    private static final Pattern FORM =
            Pattern.compile("([-+]?(?:\\d{1,30}(?:\\.\\d{0,30})?|\\.\\d{1,30}))\\s*(\\p{L}*)");

    /** From here on, seconds are hard to read. */
    public static final long LONG = SECONDS.toNanos(1_000);

    private Durations() {}

    /** Returns a positive number of nanoseconds, or throws {@link BadInputException}. */
    public static long parse(String text) {
        Matcher form = FORM.matcher(text.strip());
        if (!form.matches()) {
            throw bad(text, "is not a duration; write a number and a unit, such as 100ms, 1.5s or 2m");
        }
        BigDecimal number = new BigDecimal(form.group(1));
        if (number.signum() <= 0) {
            throw bad(text, "is not a positive duration; give one above zero, such as 100ms");
        }
        if (form.group(2).isEmpty()) {
            throw bad(text, "has no unit; write " + form.group(1) + "s or " + form.group(1) + "ms");
        }
        TimeUnit unit =
                unit(form.group(2)).orElseThrow(() -> bad(text, "has an unknown unit; use ns, us, ms, s, m, h or d"));
        BigDecimal nanos = number.multiply(BigDecimal.valueOf(unit.toNanos(1)));
        if (nanos.compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) > 0) {
            throw bad(text, "is too long; give at most 292 years");
        }
        if (nanos.stripTrailingZeros().scale() > 0) {
            throw bad(text, "is finer than a nanosecond; round it");
        }
        return nanos.longValueExact();
    }

    /** Returns the unit that a symbol or word stands for, in any letter case. */
    public static Optional<TimeUnit> unit(String name) {
        // The micro sign and the Greek letter mu look alike, and keyboards give either.
        return Optional.ofNullable(
                switch (name.toLowerCase(Locale.ROOT)) {
                    case "ns", "nsec", "nanos", "nanosecond", "nanoseconds" -> NANOSECONDS;
                    case "us", "µs", "μs", "usec", "micros", "microsecond", "microseconds" -> MICROSECONDS;
                    case "ms", "msec", "millis", "millisecond", "milliseconds" -> MILLISECONDS;
                    case "s", "sec", "secs", "second", "seconds" -> SECONDS;
                    case "m", "min", "mins", "minute", "minutes" -> MINUTES;
                    case "h", "hr", "hour", "hours" -> HOURS;
                    case "d", "day", "days" -> DAYS;
                    default -> null;
                });
    }

    /** Writes a duration exactly, in the largest of s, ms, us and ns that it fills. */
    public static String format(long nanos) {
        double size = Math.abs((double) nanos);
        if (size >= 1e9 || nanos == 0) {
            return scaled(nanos, 9) + " s";
        }
        if (size >= 1e6) {
            return scaled(nanos, 6) + " ms";
        }
        return size >= 1e3 ? scaled(nanos, 3) + " us" : nanos + " ns";
    }

    /** As {@link #format}, but from 1,000 s on in hours, minutes and seconds, such as {@code 1 h 30 min}. */
    public static String readable(long nanos) {
        if (nanos < LONG) {
            return format(nanos);
        }
        long hours = NANOSECONDS.toHours(nanos);
        long minutes = NANOSECONDS.toMinutes(nanos) % 60;
        long rest = nanos % MINUTES.toNanos(1);
        return ((hours == 0 ? "" : hours + " h ")
                        + (minutes == 0 ? "" : minutes + " min ")
                        + (rest == 0 ? "" : scaled(rest, 9) + " s"))
                .strip();
    }

    /** As {@link #readable}, but a long one is rounded to the minute. */
    public static String rough(long nanos) {
        return readable(nanos < LONG ? nanos : MINUTES.toNanos(Math.round((double) nanos / 60e9)));
    }

    private static String scaled(long nanos, int places) {
        return BigDecimal.valueOf(nanos, places).stripTrailingZeros().toPlainString();
    }

    private static BadInputException bad(String text, String problem) {
        return new BadInputException(Messages.quote(text) + " " + problem);
    }
}
