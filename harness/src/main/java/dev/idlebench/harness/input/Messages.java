package dev.idlebench.harness.input;

import java.util.Locale;

/** Puts values into one-line messages. */
public final class Messages {
    private static final int LONGEST = 60;

    private Messages() {}

    /** Quotes a user's text, cut short and without the characters that would break the line or drive a terminal. */
    public static String quote(String text) {
        String shown = text.length() > LONGEST ? text.substring(0, LONGEST) + "..." : text;
        return '"' + printable(shown) + '"';
    }

    /** Replaces each control character with a question mark. */
    public static String printable(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]", "?");
    }

    /** Returns {@code 1 row} or {@code 12,000 rows}. */
    public static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }
}
