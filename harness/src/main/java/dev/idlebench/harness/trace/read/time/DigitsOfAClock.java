package dev.idlebench.harness.trace.read.time;

/** Watches numbers that are taken for seconds, in case they are times of day: 235517 may be five to midnight. */
public final class DigitsOfAClock {
    private static final long SECOND = 1_000_000_000;

    private String firstDate = "";
    private String firstTime = "";
    private long latest;
    private boolean allFitAClock = true;
    private boolean minuteChanges;
    private long largest;
    private long rows;

    /** The date is that of the row's date field, or empty. */
    public void see(String date, String time, long nanos) {
        long number = nanos / SECOND;
        if (firstTime.isEmpty()) {
            firstDate = date;
            firstTime = time;
        } else {
            minuteChanges |= number / 100 != latest / 100;
        }
        largest = Math.max(largest, number);
        rows++;
        latest = number;
        // A spreadsheet drops leading zeros, but without a date beside them, short numbers are plainly seconds.
        allFitAClock = allFitAClock
                && (!date.isEmpty() || (time.length() == 6 && nanos % SECOND == 0))
                && number >= 0
                && number < 240_000
                && number % 10_000 < 6_000
                && number % 100 < 60;
    }

    /** Throws if they could be. The option is the one that joins the date to the time. */
    public void finish(String joinOption) {
        // A few small numbers fit a clock by chance.
        if (allFitAClock && minuteChanges && (largest >= 10_000 || rows >= 30 || firstTime.length() == 6)) {
            String date =
                    firstDate.matches("\\d{6}") ? "yyMMdd" : firstDate.matches("\\d{8}") ? "yyyyMMdd" : "yyyy-MM-dd";
            throw Times.bad(
                    firstTime,
                    "could be a time of day; give "
                            + (firstDate.isEmpty()
                                    ? "--time-format HHmmss"
                                    : joinOption + " --time-format '" + date + " HHmmss'")
                            + " if it is, or --time-unit s for seconds");
        }
    }
}
