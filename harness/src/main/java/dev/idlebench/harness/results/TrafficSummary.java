package dev.idlebench.harness.results;

import java.util.List;

/**
 * What was replayed.
 *
 * @param name a workload as the user wrote it, or a trace's file name
 * @param connections the size asked of a workload; for a trace, the most that an exact strategy holds at once
 * @param events all events; counts of evictions, reconnects and wake-ups are over these
 * @param timedEvents those after the lead-in; cost, allocation and pauses are over these
 * @param notes what a reader must know, such as a default that was applied
 */
public record TrafficSummary(
        String name,
        String description,
        int connections,
        long events,
        long timedEvents,
        long spanNanos,
        long typicalTimeoutNanos,
        List<String> notes) {
    /** Refuses figures that no run gives. {@code place} is the path to it in its file. */
    public void check(String place) {
        boolean counts = connections >= 0 && (timedEvents > 0 || events == 0) && events >= timedEvents;
        ResultsFile.require(
                counts && spanNanos >= 0 && typicalTimeoutNanos > 0, place + "traffic has a figure out of range");
    }
}
