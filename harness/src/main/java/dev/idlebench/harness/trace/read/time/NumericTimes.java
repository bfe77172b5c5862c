package dev.idlebench.harness.trace.read.time;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;

/**
 * Times that are numbers.
 *
 * @param sinceEpoch whether the unit was guessed from the first time looking like a date, as all then must
 */
public record NumericTimes(Decimals decimals, TimeUnit unit, boolean sinceEpoch, String description) implements Times {
    private static final double NANOS_TO_1990 = 6.3e17;
    private static final double NANOS_TO_2100 = 4.1e18;
    private static final String COMPACT = "yyyyMMddHHmmssSSS";

    public static NumericTimes in(TimeUnit unit, Decimals decimals) {
        return new NumericTimes(decimals, unit, false, name(unit));
    }

    /** Units are a thousandfold apart, so a number is a date between 1990 and 2100 in at most one of them. */
    public static NumericTimes guess(String first, Decimals decimals) {
        double number = decimals.parse(first).doubleValue();
        for (TimeUnit unit : List.of(SECONDS, MILLISECONDS, MICROSECONDS, NANOSECONDS)) {
            if (isDate(number * unit.toNanos(1))) {
                return new NumericTimes(
                        decimals,
                        unit,
                        true,
                        name(unit) + " since 1970, going by their size; set another unit with --time-unit");
            }
        }
        if (Math.abs(number) * 1e9 > NANOS_TO_1990) {
            throw Times.bad(
                    first,
                    "is too large for seconds and is no recent epoch time; give its unit with --time-unit"
                            + (first.matches("(19|20)\\d{10}(\\d\\d(\\d{3})?)?")
                                    ? ", or if it is a date, --time-format " + COMPACT.substring(0, first.length())
                                    : ""));
        }
        return new NumericTimes(decimals, SECONDS, false, "seconds; set another unit with --time-unit");
    }

    @Override
    public long parse(String text) {
        BigDecimal number = decimals.parse(text);
        long nanos;
        try {
            nanos = Decimals.toNanos(number, unit);
        } catch (ArithmeticException e) {
            throw Times.bad(text, "is too large for " + name(unit) + "; give the right unit with --time-unit");
        }
        if (sinceEpoch && !isDate((double) nanos)) {
            throw Times.bad(
                    text,
                    "is not in " + name(unit) + " since 1970, as the first time is; correct it or give --time-unit");
        }
        return nanos;
    }

    public static String name(TimeUnit unit) {
        return unit.name().toLowerCase(Locale.ROOT);
    }

    static boolean isDate(double nanos) {
        return nanos >= NANOS_TO_1990 && nanos <= NANOS_TO_2100;
    }
}
