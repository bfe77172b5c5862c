package dev.idlebench.idle;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A call that runs out of memory leaves the instance sound. Each case of {@link FullHeap} gets a JVM of its own. */
final class OutOfMemoryTest {
    @ParameterizedTest
    @ValueSource(strings = {"add", "setTimeout", "evictIdle", "cancel", "relief"})
    void onAFullHeap(String scenario, @TempDir Path folder) throws Exception {
        Path output = folder.resolve("output");
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx8m",
                        "-XX:+UseSerialGC",
                        "-XX:-UseTLAB",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        FullHeap.class.getName(),
                        scenario)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(child.waitFor(120, SECONDS)).as("ended").isTrue();
            assertThat(Files.readString(output).strip()).endsWith("sound");
            assertThat(child.exitValue()).isZero();
        } finally {
            child.destroyForcibly();
        }
    }
}
