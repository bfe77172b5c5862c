package dev.idlebench.harness.results.compare;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.idlebench.harness.results.TrafficSummary;
import java.util.List;

/**
 * Strategies measured side by side on one trace, size, driver and tick. Ratios hold only within a group.
 *
 * @param inObjects whether the timers were held in connection objects; false if absent
 */
public record Group(
        TrafficSummary traffic,
        String driver,
        long tickNanos,

        @JsonSetter(nulls = Nulls.SET) @JsonInclude(JsonInclude.Include.NON_DEFAULT)
        boolean inObjects,

        List<String> jvmArgs,
        List<Cell> cells) {}
