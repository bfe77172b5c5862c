package dev.idlebench.harness.trace.read.time;

import static java.util.concurrent.TimeUnit.SECONDS;

/** Reads numbers as times, and refuses a column that a spreadsheet has rounded or turned into day numbers. */
public final class SpreadsheetTimes implements Times {
    // A spreadsheet counts days from 1900. These are its numbers for 2000, 2050 and one year, misread as seconds.
    private static final long FIRST_DAY = SECONDS.toNanos(36_526);
    private static final long LAST_DAY = SECONDS.toNanos(54_789);
    private static final long YEAR = SECONDS.toNanos(366);

    private final NumericTimes numbers;
    private final String first;
    private final boolean unitIsGuessed;
    private long earliest = Long.MAX_VALUE;
    private long latest = Long.MIN_VALUE;

    public SpreadsheetTimes(NumericTimes numbers, String first, boolean unitIsGuessed) {
        this.numbers = numbers;
        this.first = first;
        this.unitIsGuessed = unitIsGuessed;
    }

    @Override
    public long parse(String text) {
        long nanos = numbers.parse(text);
        earliest = Math.min(earliest, nanos);
        latest = Math.max(latest, nanos);
        return nanos;
    }

    @Override
    public String description() {
        return numbers.description();
    }

    @Override
    public void finish() {
        double stepNanos =
                numbers.decimals().finestStep() * (double) numbers.unit().toNanos(1);
        if (NumericTimes.isDate((double) earliest) && stepNanos > 1e9) {
            throw Times.bad(
                    first,
                    "and all other times have lost their last digits, as when a spreadsheet saves them; export them"
                            + " again with every digit, or take them as they are with --time-unit");
        }
        if (unitIsGuessed && earliest >= FIRST_DAY && latest <= LAST_DAY && latest - earliest <= YEAR) {
            throw Times.bad(
                    first,
                    "could be a spreadsheet's day number; give --time-unit d if it is, or --time-unit s for seconds");
        }
    }
}
