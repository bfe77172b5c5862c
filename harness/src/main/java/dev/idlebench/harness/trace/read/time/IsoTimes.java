package dev.idlebench.harness.trace.read.time;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** ISO 8601 dates and times, in the spellings that logs and databases use. DateTimeFormatter is too slow for this. */
public final class IsoTimes implements Times {
    private static final Pattern FORM = Pattern.compile("(\\d{4})[-/](\\d\\d)[-/](\\d\\d)[Tt ](\\d\\d?):(\\d\\d)"
            + "(?::(\\d\\d)(?:[.,](\\d{1,9})\\d*)?)? ?([Zz]|UTC|GMT|[-+]\\d\\d(?::?\\d\\d)?)?");
    private static final int FRACTION = 7;
    private static final int OFFSET = 8;

    private final Matcher form = FORM.matcher("");
    private final boolean hasOffsets;
    private String matched = "";

    public IsoTimes(String first) {
        hasOffsets = matches(first) && form.start(OFFSET) >= 0;
    }

    @Override
    public long parse(String text) {
        if (!matches(text)) {
            throw Times.bad(text, "is not a time that can be read; give its pattern with --time-format");
        }
        String offset = form.start(OFFSET) < 0 ? null : text.substring(form.start(OFFSET));
        if (hasOffsets != (offset != null)) {
            throw Times.bad(
                    text,
                    (hasOffsets ? "has no" : "has an") + " offset from UTC, unlike the first time; write all alike");
        }
        int nanos = number(text, FRACTION);
        for (int digits = form.end(FRACTION) - form.start(FRACTION); digits < 9; digits++) {
            nanos *= 10;
        }
        try {
            LocalDateTime local = LocalDateTime.of(
                    number(text, 1),
                    number(text, 2),
                    number(text, 3),
                    number(text, 4),
                    number(text, 5),
                    number(text, 6),
                    nanos);
            boolean utc = offset == null || Character.isLetter(offset.charAt(0));
            return Times.epochNanos(local.toInstant(utc ? ZoneOffset.UTC : ZoneOffset.of(offset)), text);
        } catch (DateTimeException e) {
            throw Times.bad(text, "is no date and time that exists; correct it or give its pattern with --time-format");
        }
    }

    @Override
    public String description() {
        return hasOffsets ? "ISO 8601" : "ISO 8601 with no zone, so a change of the clocks would go unnoticed";
    }

    /** A text that differs from the last match only in its digits has its groups in the same places. */
    private boolean matches(String text) {
        boolean sameShape = !matched.isEmpty() && text.length() == matched.length();
        for (int i = 0; sameShape && i < text.length(); i++) {
            sameShape = text.charAt(i) == matched.charAt(i) || (isDigit(text.charAt(i)) && isDigit(matched.charAt(i)));
        }
        if (!sameShape) {
            matched = form.reset(text).matches() ? text : "";
        }
        return !matched.isEmpty();
    }

    private static boolean isDigit(char character) {
        return character >= '0' && character <= '9';
    }

    private int number(String text, int group) {
        return form.start(group) < 0 ? 0 : Integer.parseInt(text, form.start(group), form.end(group), 10);
    }
}
