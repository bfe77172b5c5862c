package dev.idlebench.harness.fork;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.concurrent.ExecutionException;

/** A child JVM, or a benchmark in one, gave no answer. The message completes "the strategy ...". */
public final class ChildDied extends Exception {
    private static final long serialVersionUID = 1;

    public ChildDied(String message) {
        super(message);
    }

    public static ChildDied exited(int code) {
        return new ChildDied("ended its JVM with exit code " + code);
    }

    /** The reason, if this is what stopped the work. Any other cause is the harness's own failure. */
    public static String reason(ExecutionException e) throws IOException {
        if (e.getCause() instanceof ChildDied died) {
            return requireNonNull(died.getMessage());
        }
        throw new IOException("cannot run a child JVM: " + e.getCause(), e);
    }
}
