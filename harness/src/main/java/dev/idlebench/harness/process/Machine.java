package dev.idlebench.harness.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.management.OperatingSystemMXBean;
import dev.idlebench.harness.results.RunInfo;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/** Describes where a run is made. */
public final class Machine {
    private Machine() {}

    public static RunInfo describeRun(String command, long seed, int forks, Instant started, Duration took, Jars jars)
            throws IOException {
        String os = System.getProperty("os.name") + " " + System.getProperty("os.arch");
        String when = started.truncatedTo(ChronoUnit.SECONDS).toString();
        return new RunInfo(
                command,
                seed,
                forks,
                when,
                took.toSeconds(),
                jvm(),
                os,
                cpu(),
                cores(),
                libraries(),
                commit(),
                jars.plugins());
    }

    /** Versions by library name, idlebench's own among them. */
    public static Map<String, String> libraries() throws IOException {
        Map<String, String> sorted = new TreeMap<>();
        properties("libraries.properties").forEach((name, version) -> sorted.put(name.toString(), version.toString()));
        return sorted;
    }

    /** The commit that the jar was built from; empty if it was built outside a git checkout. */
    private static String commit() throws IOException {
        return properties("git.properties").getProperty("git.commit.id.describe", "");
    }

    private static Properties properties(String resource) throws IOException {
        Properties properties = new Properties();
        try (InputStream in = Machine.class.getResourceAsStream(resource)) {
            if (in != null) {
                properties.load(in);
            }
        }
        return properties;
    }

    public static String jvm() {
        return System.getProperty("java.vm.name") + " " + Runtime.version() + " (" + System.getProperty("java.vendor")
                + ")";
    }

    public static int cores() {
        return Runtime.getRuntime().availableProcessors();
    }

    /** Bytes of memory, or the container's limit. */
    static long memory() {
        return ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getTotalMemorySize();
    }

    /** The JDK has no call for the processor's name, so the system's own tool is asked. */
    public static String cpu() {
        boolean mac = System.getProperty("os.name").startsWith("Mac");
        ProcessBuilder tool =
                mac ? new ProcessBuilder("sysctl", "machdep.cpu.brand_string") : new ProcessBuilder("lscpu");
        tool.environment().put("LC_ALL", "C");
        String unknown = System.getProperty("os.arch");
        try (InputStream out = tool.start().getInputStream()) {
            return new String(out.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> line.startsWith("Model name:") || line.startsWith("machdep"))
                    .map(line -> line.substring(line.indexOf(':') + 1).strip())
                    .findFirst()
                    .orElse(unknown);
        } catch (IOException noSuchTool) {
            return System.getenv().getOrDefault("PROCESSOR_IDENTIFIER", unknown);
        }
    }
}
