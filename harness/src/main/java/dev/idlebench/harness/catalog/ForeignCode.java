package dev.idlebench.harness.catalog;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.idlebench.harness.input.Messages;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;

/** Runs a strategy's code, which may throw or hang, without sharing its fate. */
public final class ForeignCode {
    private static final int PATIENCE_SECONDS = 10;

    /** The message completes "the strategy ...". */
    public static final class Failure extends Exception {
        private static final long serialVersionUID = 1;

        Failure(String message, Throwable cause) {
            super(message, cause);
        }
    }

    private ForeignCode() {}

    /** Runs something that ought to answer at once. */
    public static <T> T call(Callable<T> code) throws Failure {
        try {
            return start(code).get(PATIENCE_SECONDS, SECONDS);
        } catch (ExecutionException e) {
            throw new Failure(describe(e), e);
        } catch (TimeoutException | InterruptedException e) {
            throw new Failure("gave no answer in " + PATIENCE_SECONDS + " s", e);
        }
    }

    /** Starts the code on a thread that does not keep the JVM alive. */
    public static <T> Future<T> start(Callable<T> code) {
        FutureTask<T> task = new FutureTask<>(code);
        Thread thread = new Thread(task, "strategy");
        thread.setDaemon(true);
        thread.start();
        return task;
    }

    /** Puts the root cause of a failure into one line that completes "the strategy ...". */
    public static String describe(Throwable failure) {
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        if (root instanceof OutOfMemoryError) {
            return "ran out of memory (give it more with --jvm-args=-Xmx...)";
        }
        StackTraceElement[] trace = root.getStackTrace();
        return Messages.printable("threw " + root + (trace.length == 0 ? "" : " at " + trace[0]));
    }
}
