package dev.idlebench.harness.results;

import java.util.Map;

/**
 * How and where a run was made.
 *
 * @param started an ISO 8601 instant
 * @param seconds how long it took
 * @param libraries versions by library name
 */
public record RunInfo(
        String command,
        long seed,
        int forks,
        String started,
        long seconds,
        String jvm,
        String os,
        String cpu,
        int cores,
        Map<String, String> libraries) {
    public static final int FORKS_TO_PUBLISH = 5;

    /** Whether it had too few forks for its figures to be quoted. */
    public boolean indicative() {
        return forks < FORKS_TO_PUBLISH;
    }

    public void check() {
        ResultsFile.require(forks > 0, "run/forks is not positive");
    }
}
