package dev.idlebench.harness.fork;

import dev.idlebench.harness.process.JvmArgs;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * How the cells of a run are timed.
 *
 * @param jvmArgs the user's own, which override the defaults of the child JVMs
 * @param typed the options as they were given, from which a part of the run can be made again
 */
public record RunSetup(
        int forks,
        long seed,
        JvmArgs jvmArgs,
        List<Path> plugins,
        Profilers profilers,
        Map<String, List<String>> typed) {
    public List<String> pluginPaths() {
        return plugins.stream().map(Path::toString).toList();
    }
}
