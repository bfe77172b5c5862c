package dev.idlebench.harness.results.ops;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;

/** What a suite of {@code ops} times. */
public enum Operation {
    TRACK("Fills an empty structure."),
    TOUCH("Touches each connection once. Nothing comes due, so a lazy strategy's deferred work is not in it."),
    TOUCH_AND_LATER("As touch, and then the drains that pass the old deadlines, in which a lazy strategy files each"
            + " connection anew. It pays that once a timeout, however many touches there were."),
    TOUCH_MIXED("As touch, with 64 distinct timeouts, from one to two times the usual."),
    CANCEL("Cancels every connection, and drains past the old deadlines, in which a lazy strategy drops its entries."),
    EVICT("Drains until every connection has been evicted."),
    BUILD("Builds the classic heap bottom-up from timers in random order."),
    INSERT("Tracks those timers one by one."),
    BUILD_WORST("Builds it from timers that are each due before all that came earlier."),
    INSERT_WORST("Tracks those timers one by one, so that each rises to the root."),
    READ("Reads one 64-byte node for each connection, each found through the last. It is O(1), so all of"
            + " its growth is the caches'.");

    /** Those that any strategy can run. */
    public static final List<Operation> OF_ANY = List.of(TRACK, TOUCH, TOUCH_AND_LATER, TOUCH_MIXED, CANCEL, EVICT);

    /** Those that only {@link #HEAP} runs. */
    public static final List<Operation> OF_HEAP = List.of(BUILD, INSERT, BUILD_WORST, INSERT_WORST);

    public static final String HEAP = "heap-timer-classic";

    private final String description;

    Operation(String description) {
        this.description = description;
    }

    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public String description() {
        return description;
    }
}
