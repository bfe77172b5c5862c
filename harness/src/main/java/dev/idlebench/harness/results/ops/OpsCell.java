package dev.idlebench.harness.results.ops;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.idlebench.harness.results.Contender;
import dev.idlebench.harness.results.compare.Cost;
import dev.idlebench.harness.results.compare.Status;
import org.jspecify.annotations.Nullable;

/**
 * One operation of one strategy at one size.
 *
 * @param reason why the status is not {@code OK}
 * @param cost if it is, with an operation for an event
 */
public record OpsCell(
        Contender strategy,
        Operation operation,
        int connections,
        Status status,
        @JsonSetter(nulls = Nulls.SET) @Nullable String reason,
        @JsonSetter(nulls = Nulls.SET) @Nullable Cost cost) {}
