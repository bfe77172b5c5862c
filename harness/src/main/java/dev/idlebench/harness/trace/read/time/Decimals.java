package dev.idlebench.harness.trace.read.time;

import dev.idlebench.harness.input.BadInputException;
import dev.idlebench.harness.input.Messages;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** Reads the numbers of one column exactly. All have the same decimal mark, a point or a comma. */
public final class Decimals {
    private static final Pattern NUMERIC = Pattern.compile("[-+]?[.,]?\\p{Nd}[\\p{Nd}.,'\\h]*([eE][-+]?\\d+)?");
    private static final Pattern GROUPED = Pattern.compile("-?[1-9]\\d{0,2}([.,'\\h]\\d{3})+([.,]\\d+)?");
    private static final int MOST_DIGITS = 100;

    private final char separator;
    private char mark;
    private String firstMarked = "";
    private long firstMarkedLine;
    private long line;
    private boolean markIsCertain;
    private int finestScale = Integer.MIN_VALUE;

    /** The separator between the file's fields hints at its decimal mark. */
    public Decimals(char separator) {
        this.separator = separator;
    }

    /** Tells a number, even a malformed one, from a date or a word. */
    public static boolean looksNumeric(String text) {
        return NUMERIC.matcher(text).matches() && !text.matches("\\d\\d?\\.\\d\\d?\\.\\d+");
    }

    /** Rounds to whole nanoseconds, or throws {@link ArithmeticException} if they overflow. */
    public static long toNanos(BigDecimal number, TimeUnit unit) {
        BigDecimal nanos = unit == TimeUnit.SECONDS
                ? number.scaleByPowerOfTen(9) // Stays within a long, where a product would not.
                : number.multiply(BigDecimal.valueOf(unit.toNanos(1)));
        return nanos.setScale(0, RoundingMode.HALF_UP).longValueExact();
    }

    public BigDecimal parse(String text) {
        BigDecimal number;
        try {
            number = text.length() > MOST_DIGITS ? null : new BigDecimal(text.replace(',', '.'));
        } catch (NumberFormatException e) {
            number = null;
        }
        if (number == null || Math.abs((long) number.scale()) > MOST_DIGITS) {
            throw Times.bad(
                    text,
                    text.length() <= MOST_DIGITS && GROUPED.matcher(text).matches()
                            ? "has a thousands separator; save the numbers without one"
                            : "is not a number; correct it or remove the row");
        }
        finestScale = Math.max(finestScale, number.scale());
        int at = Math.max(text.indexOf('.'), text.indexOf(','));
        if (at >= 0) {
            noteMark(text.charAt(at), text);
        }
        return number;
    }

    private void noteMark(char found, String text) {
        if (mark == 0) {
            mark = found;
            firstMarked = text;
            firstMarkedLine = line;
        } else if (mark != found) {
            throw new BadInputException(Messages.quote(text) + " and the earlier " + Messages.quote(firstMarked)
                    + " mix point and comma; use one decimal mark and no thousands separator");
        }
        markIsCertain = markIsCertain
                || (found == '.' && separator != ';')
                || !GROUPED.matcher(text).matches();
    }

    /** Says which line the next numbers are from. */
    public void setLine(long line) {
        this.line = line;
    }

    public boolean isUsed() {
        return finestScale != Integer.MIN_VALUE;
    }

    /** The least that the last digit of any number so far stands for: 0.1 for 2.5, and 10 for 2.5E+2. */
    double finestStep() {
        return Math.pow(10, -finestScale);
    }

    /**
     * Says how the mark was taken, unless it is plainly a decimal point. Throws if every marked number, like 1,250,
     * could as well be grouped thousands.
     */
    public Optional<String> finish(String file) {
        if (mark == 0 || (mark == '.' && markIsCertain)) {
            return Optional.empty();
        }
        if (!markIsCertain) {
            throw Times.bad(
                            firstMarked,
                            "could have a decimal mark or a thousands separator; save the column with no separators, or with four decimals")
                    .at(file + ":" + firstMarkedLine);
        }
        return Optional.of("The " + (mark == ',' ? "comma" : "point") + " in " + Messages.quote(firstMarked)
                + " is read as a decimal mark.");
    }
}
