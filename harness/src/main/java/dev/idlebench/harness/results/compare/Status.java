package dev.idlebench.harness.results.compare;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** How a strategy's measurement ended. */
public enum Status {
    OK,
    /** It broke its declared accuracy, lost a connection or threw. */
    FAILED,
    /** It hung or was stopped for its slowness, so only a lower bound of its cost is known. */
    TOO_SLOW;

    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
