package dev.idlebench.testkit.support;

import dev.idlebench.spi.Strategy;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Finds a strategy's own line in a stack trace, whose top is often in the JDK or a library. */
public final class Blame {
    private static final List<String> PLATFORM = List.of("java.", "jdk.", "sun.");
    private static final List<String> CONTRACT = List.of("dev.idlebench.testkit.", "org.assertj.");

    private Blame() {}

    /** Returns a failed check of the contract as it is, and anything else as a failure that says who threw it. */
    public static Throwable explain(Throwable thrown, Strategy strategy) {
        StackTraceElement[] stack = thrown.getStackTrace();
        if (thrown instanceof AssertionError
                && firstOutsideTheJdk(stack)
                        .filter(frame -> isIn(CONTRACT, frame))
                        .isPresent()) {
            return thrown;
        }
        AssertionError failure = new AssertionError("the strategy threw " + thrown + place(stack, strategy), thrown);
        failure.setStackTrace(stack); // jqwik shrinks only to failures that come from the same line.
        return failure;
    }

    /** Returns " at " and the top frame of the strategy's package, or else the top one outside the JDK, if any. */
    public static String place(StackTraceElement[] stack, Strategy strategy) {
        List<String> own = List.of(strategy.getClass().getPackageName() + ".");
        return Arrays.stream(stack)
                .filter(frame -> isIn(own, frame))
                .findFirst()
                .or(() -> firstOutsideTheJdk(stack))
                .map(frame -> " at " + frame)
                .orElse("");
    }

    private static Optional<StackTraceElement> firstOutsideTheJdk(StackTraceElement[] stack) {
        return Arrays.stream(stack).filter(frame -> !isIn(PLATFORM, frame)).findFirst();
    }

    private static boolean isIn(List<String> packages, StackTraceElement frame) {
        return packages.stream().anyMatch(frame.getClassName()::startsWith);
    }
}
