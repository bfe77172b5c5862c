package dev.idlebench.harness.input;

import org.jspecify.annotations.Nullable;

/** Work that could not be done, though the input was sound. The message is one line: the cause and the way out. */
public final class RunFailedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public RunFailedException(String message) {
        super(message);
    }

    public RunFailedException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
