package dev.idlebench.harness.trace.read.time;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Dates and times as ISO 8601 or the Common Log Format has them, in the spellings that logs and databases use.
 * DateTimeFormatter is too slow for this.
 */
public final class DateTimes implements Times {
    private static final String MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec";
    private static final Pattern FORM = Pattern.compile(
            "(?:(\\d{4})[-/](\\d\\d)[-/](\\d\\d)[T ]|(\\d\\d?)[-/ ](" + MONTHS + ")[-/ ](\\d{4})[: ])(\\d\\d?):(\\d\\d)"
                    + "(?::(\\d\\d)(?:[.,](\\d{1,9})\\d*)?)? ?(Z|UTC|GMT|[-+]\\d\\d(?::?\\d\\d)?)?",
            Pattern.CASE_INSENSITIVE);
    private static final int MONTH_NAME = 5;
    private static final int HOUR = 7;
    private static final int FRACTION = 10;
    private static final int OFFSET = 11;

    private final Matcher form = FORM.matcher("");
    private final LocalClock clock;
    private @Nullable Boolean hasOffsets;
    private String matched = "";
    /** From 1, or 0 if the month is a number. */
    private int namedMonth;

    private String offsetText = "";
    private ZoneOffset offset = ZoneOffset.UTC;

    public DateTimes(LocalClock clock) {
        this.clock = clock;
    }

    @Override
    public long parse(String text) {
        if (!matches(text)) {
            throw Times.bad(text, "is not a time that can be read; give its pattern with --time-format");
        }
        boolean hasOffset = form.start(OFFSET) >= 0;
        if (hasOffsets == null) {
            hasOffsets = hasOffset;
        } else if (hasOffsets != hasOffset) {
            throw Times.bad(
                    text,
                    (hasOffset ? "has an" : "has no") + " offset from UTC, unlike the first time; write all alike");
        }
        int nanos = number(text, FRACTION);
        for (int digits = form.end(FRACTION) - form.start(FRACTION); digits < 9; digits++) {
            nanos *= 10;
        }
        try {
            LocalDate date = namedMonth == 0
                    ? LocalDate.of(number(text, 1), number(text, 2), number(text, 3))
                    : LocalDate.of(number(text, MONTH_NAME + 1), namedMonth, number(text, MONTH_NAME - 1));
            LocalDateTime local =
                    date.atTime(number(text, HOUR), number(text, HOUR + 1), number(text, HOUR + 2), nanos);
            return Times.epochNanos(hasOffset ? local.toInstant(offset(text)) : clock.instant(local, text), text);
        } catch (DateTimeException e) {
            throw Times.bad(text, "is no date and time that exists; correct it or give its pattern with --time-format");
        }
    }

    private ZoneOffset offset(String text) {
        if (offsetText.length() != text.length() - form.start(OFFSET) || !text.endsWith(offsetText)) {
            offsetText = text.substring(form.start(OFFSET));
            offset = Character.isLetter(offsetText.charAt(0)) ? ZoneOffset.UTC : ZoneOffset.of(offsetText);
        }
        return offset;
    }

    @Override
    public String description() {
        return "dates " + (Boolean.TRUE.equals(hasOffsets) ? "with their own offset from UTC" : clock.description());
    }

    /** A text that differs from the last match only in its digits has its groups in the same places. */
    private boolean matches(String text) {
        boolean sameShape = !matched.isEmpty() && text.length() == matched.length();
        for (int i = 0; sameShape && i < text.length(); i++) {
            sameShape = text.charAt(i) == matched.charAt(i) || (isDigit(text.charAt(i)) && isDigit(matched.charAt(i)));
        }
        if (!sameShape) {
            matched = form.reset(text).matches() ? text : "";
            String month = matched.isEmpty() ? null : form.group(MONTH_NAME);
            namedMonth = month == null ? 0 : MONTHS.indexOf(month.toLowerCase(Locale.ROOT)) / "jan|".length() + 1;
        }
        return !matched.isEmpty();
    }

    private static boolean isDigit(char character) {
        return character >= '0' && character <= '9';
    }

    private int number(String text, int group) {
        int number = 0;
        for (int at = form.start(group), end = form.end(group); at < end; at++) {
            number = 10 * number + text.charAt(at) - '0';
        }
        return number;
    }
}
