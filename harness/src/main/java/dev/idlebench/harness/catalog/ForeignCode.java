package dev.idlebench.harness.catalog;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.idlebench.harness.input.Messages;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Runs a strategy's code, which may throw or hang, without sharing its fate. */
public final class ForeignCode {
    private static final Duration AT_ONCE = Duration.ofSeconds(10);

    /** The code threw, or gave no answer in time. */
    public static final class Failure extends Exception {
        private static final long serialVersionUID = 1;

        Failure(String reason, Throwable cause) {
            super(reason, cause);
        }

        /** Completes "the strategy ...". */
        public String reason() {
            return requireNonNull(getMessage());
        }

        public boolean timedOut() {
            return getCause() instanceof TimeoutException;
        }
    }

    /** The strategy broke a rule, or its JVM ended. The message completes "the strategy ...". */
    public static final class Foul extends RuntimeException {
        private static final long serialVersionUID = 1;

        public Foul(String message) {
            super(message);
        }
    }

    private ForeignCode() {}

    /** Runs something that ought to answer at once. */
    public static <T> T call(Callable<T> code) throws Failure {
        return call(code, () -> AT_ONCE);
    }

    /** Its thread does not keep the JVM alive. The code may earn more patience as it goes. */
    public static <T> T call(Callable<T> code, Supplier<Duration> patience) throws Failure {
        FutureTask<T> task = new FutureTask<>(code);
        Thread thread = new Thread(task, "strategy");
        thread.setDaemon(true);
        long started = System.nanoTime();
        thread.start();
        try {
            for (long left; !task.isDone() && (left = patience.get().toNanos() - (System.nanoTime() - started)) > 0; ) {
                NANOSECONDS.timedJoin(thread, left);
            }
            return task.get(0, NANOSECONDS);
        } catch (ExecutionException e) {
            throw new Failure(describe(e), requireNonNullElse(e.getCause(), e));
        } catch (TimeoutException | InterruptedException e) {
            throw new Failure("gave no answer in " + patience.get().toSeconds() + " s", e);
        }
    }

    /** Puts the root cause of a failure into one line that completes "the strategy ...". */
    public static String describe(Throwable failure) {
        Throwable root = ExceptionUtils.getRootCause(failure);
        if (root instanceof OutOfMemoryError) {
            return "ran out of memory (use fewer connections; compare and ops also take --jvm-args=-Xmx...)";
        }
        if (root instanceof Foul) {
            return String.valueOf(root.getMessage());
        }
        return Messages.printable(
                "threw " + root + ownFrame(root).map(frame -> " at " + frame).orElse(""));
    }

    /** Where the author should look: the innermost frame of a plugin, or else the innermost outside the JDK. */
    private static Optional<StackTraceElement> ownFrame(Throwable thrown) {
        List<StackTraceElement> frames = List.of(thrown.getStackTrace());
        return Stream.concat(
                        frames.stream().filter(frame -> Plugin.LOADER.equals(frame.getClassLoaderName())),
                        frames.stream().filter(frame -> frame.getModuleName() == null))
                .findFirst()
                .map(frame -> new StackTraceElement(
                        frame.getClassName(), frame.getMethodName(), frame.getFileName(), frame.getLineNumber()));
    }
}
