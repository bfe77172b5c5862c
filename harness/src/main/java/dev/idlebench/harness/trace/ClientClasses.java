package dev.idlebench.harness.trace;

import java.util.List;

/** The class of client that each connection of a trace belongs to, by the value of one field of its file. */
public final class ClientClasses {
    private final String field;
    private final List<String> names;
    private final int[] classOfConnection;

    public ClientClasses(String field, List<String> names, int[] classOfConnection) {
        this.field = field;
        this.names = List.copyOf(names);
        this.classOfConnection = classOfConnection;
    }

    /** The field as the user named it. */
    public String field() {
        return field;
    }

    /** The field's values. They are the file's text. */
    public List<String> names() {
        return names;
    }

    /** An index into {@link #names}. */
    public int of(int connection) {
        return classOfConnection[connection];
    }
}
