package dev.idlebench.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idlebench.harness.results.Samples;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class StudyCommandTest {
    @Test
    void aClaimThatOtherDataRefutesIsSaidInItsPlaceAndFailsTheCommand(@TempDir Path dir) throws IOException {
        // On this other machine the ring is faster without its two-byte table.
        Path million = Samples.publishedStudy(dir).resolve("parts/million/results.json");
        Files.writeString(
                million,
                Files.readString(million)
                        .replace("\"name\":\"wheel-bucket\"", "\"name\":\"swapped\"")
                        .replace("\"name\":\"wheel-bucket:table=wide\"", "\"name\":\"wheel-bucket\"")
                        .replace("\"name\":\"swapped\"", "\"name\":\"wheel-bucket:table=wide\""));
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();

        int exitCode = Main.commandLine()
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute("report", dir.toString());

        assertThat(exitCode).isEqualTo(1);
        assertThat(out.toString()).contains("wheel-bucket");
        assertThat(err.toString()).contains("does not bear out the paper in 2 places", "speed million wheel-bucket");
        for (String page : List.of("README.md", "report.html")) {
            assertThat(Files.readString(dir.resolve(page)))
                    .containsSubsequence("Why?", "this data does not bear it out", "does not isolate the size")
                    .doesNotContain("Without the small table", "does not close the gap");
        }
    }
}
