package dev.idlebench.harness.results;

/** A strategy as it described itself, with the bounds that it declared for its group. */
public record Contender(String name, String family, Role role, String description, long earlyNanos, long lateNanos) {
    /** The kinds of strategy, the library, and the harness's own control, which gets no rank. */
    public enum Role {
        CLASSIC,
        TUNED,
        LIBRARY,
        PEER,
        BASELINE,
        OTHER,
        CONTROL
    }
}
