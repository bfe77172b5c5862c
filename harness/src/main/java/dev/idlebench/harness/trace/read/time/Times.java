package dev.idlebench.harness.trace.read.time;

import dev.idlebench.harness.input.BadInputException;
import dev.idlebench.harness.input.Messages;
import java.time.Instant;

/** Reads the times of one file, which must all be written in the same way. */
public interface Times {
    /** Returns nanoseconds since any fixed origin, or throws {@link BadInputException}. */
    long parse(String text);

    /** Says how the times were understood, to follow "Times are read as". */
    String description();

    /** Throws if the times, now that all are read, cannot be trusted. */
    default void finish() {}

    static BadInputException bad(String text, String problem) {
        return new BadInputException(Messages.quote(text) + " " + problem);
    }

    static long epochNanos(Instant instant, String text) {
        try {
            return Math.addExact(Math.multiplyExact(instant.getEpochSecond(), 1_000_000_000L), instant.getNano());
        } catch (ArithmeticException e) {
            throw bad(text, "is outside the years 1678 to 2261; correct it or remove the row");
        }
    }
}
