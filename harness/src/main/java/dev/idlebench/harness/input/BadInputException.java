package dev.idlebench.harness.input;

/** A fault in the command line or in a file that it names. The message is one line: the place, the cause and the way out. */
public final class BadInputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public BadInputException(String message) {
        super(message);
    }

    public BadInputException(String message, Throwable cause) {
        super(message, cause);
    }

    /** Returns this error with a place in front, such as an option or a file and line. */
    public BadInputException at(String place) {
        return new BadInputException(place + ": " + getMessage(), this);
    }
}
