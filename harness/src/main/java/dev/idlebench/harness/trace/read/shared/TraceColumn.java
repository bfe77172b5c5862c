package dev.idlebench.harness.trace.read.shared;

import java.util.List;

/** A column of a trace CSV, and the headings that are taken to mean it, the usual one first. */
public enum TraceColumn {
    TIME("time timestamp"),
    CONNECTION("connection connection_id"),
    EVENT("event"),
    TIMEOUT("timeout idle_timeout");

    private final String headings;

    TraceColumn(String headings) {
        this.headings = headings;
    }

    public List<String> headings() {
        return List.of(headings.split(" "));
    }

    public String heading() {
        return headings().get(0);
    }

    public boolean isRequired() {
        return this == TIME || this == CONNECTION;
    }
}
