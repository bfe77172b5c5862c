package dev.idlebench.harness.trace.read.fields;

/** The values of one row, in the order of the names in its {@link Fields}. */
@FunctionalInterface
public interface Row {
    /** Returns an empty text if the row has no such value. */
    String value(int field);

    /** Logs write a hyphen for a value that they lack. */
    static boolean isBlank(String value) {
        return value.isEmpty() || value.equals("-");
    }
}
