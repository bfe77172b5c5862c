package dev.idlebench.harness.results.live;

import dev.idlebench.harness.results.Run;
import dev.idlebench.harness.results.Traffic;
import java.util.List;

/**
 * Everything that one run over real sockets measured: the content of {@code live.json}.
 *
 * @param traffic what was to be played; its span is how long each server ran
 * @param jvmArgs the servers' flags
 */
public record LiveResults(
        int formatVersion, Run run, Traffic traffic, long tickNanos, List<String> jvmArgs, List<LiveCell> cells) {
    public static final int FORMAT_VERSION = 1;
}
