package dev.idlebench.harness.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idlebench.harness.input.BadInputException;
import dev.idlebench.harness.input.RunFailedException;
import dev.idlebench.harness.report.compare.CompareReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class OutputDirectoryTest {
    private static final FileClaim COMPARE = new CompareReport().claim();
    private static final String MANIFEST = "idlebench-compare.sha256";

    @TempDir
    Path dir;

    @Test
    void replacesItsOwnFilesAndRemovesStaleOnes() throws IOException {
        plant("notes.txt");
        plant("charts/notes.txt");
        write(COMPARE, "old", "README.md", "charts/a.png");
        write(COMPARE, "new", "README.md", "charts/b.png");
        assertThat(dir.resolve("README.md")).hasContent("new");
        assertThat(names())
                .containsExactlyInAnyOrder(
                        MANIFEST, "README.md", "notes.txt", "charts", "charts/notes.txt", "charts/b.png");
    }

    @ParameterizedTest
    @ValueSource(strings = {"README.md", "results.json", "charts/x.png", "charts", MANIFEST, "summary.csv/inside"})
    void refusesAForeignFileBeforeTheRun(String name) throws IOException {
        plant(name);
        List<String> before = names();
        assertRefused(dir, dir.resolve(name.replace("/inside", "")) + ": ");
        assertThat(dir.resolve(name)).hasContent("mine");
        assertThat(names()).isEqualTo(before);
    }

    @Test
    void refusesAFileThatWasEditedSince() throws IOException {
        write(COMPARE, "old", "README.md");
        plant("README.md");
        assertRefused(dir, "README.md: has been changed");
    }

    @Test
    void refusesALinkWhereAFileWouldGo() throws IOException {
        Files.createSymbolicLink(dir.resolve("report.html"), dir.resolve("nowhere"));
        assertRefused(dir, "report.html: was not written by");
    }

    @Test
    void knowsItsFilesAfterGitChangedTheirLineEnds() throws IOException {
        write(COMPARE, "a\nb\n", "README.md");
        for (Path file : List.of(dir.resolve("README.md"), dir.resolve(MANIFEST))) {
            Files.writeString(file, Files.readString(file).replace("\n", "\r\n"));
        }
        write(COMPARE, "new", "README.md");
        assertThat(dir.resolve("README.md")).hasContent("new");
    }

    @Test
    void refusesWhatCannotBeADirectory() throws IOException {
        plant("file");
        assertRefused(dir.resolve("file"), "is a file");
        assertFails(dir.resolve("file/below"), "cannot be written");
    }

    @Test
    void aRunThatWritesNothingLeavesNothing() throws IOException {
        OutputDirectory.open(dir.resolve("new/deeper"), COMPARE).close();
        assertThat(names()).isEmpty();
    }

    @Test
    void aWriteThatFailsHalfwayLeavesTheEarlierReport() throws IOException {
        write(COMPARE, "old", "README.md", "charts/a.png");
        assertThatThrownBy(() -> write(COMPARE, "new", "README.md", "charts/" + "x".repeat(300) + ".png"))
                .isInstanceOf(RunFailedException.class);
        assertThat(dir.resolve("README.md")).hasContent("old");
        assertThat(names()).containsExactlyInAnyOrder(MANIFEST, "README.md", "charts", "charts/a.png");
    }

    @Test
    void aFileThatAppearsDuringTheRunCostsNeitherItNorTheResults() throws IOException {
        try (OutputDirectory out = OutputDirectory.open(dir, COMPARE)) {
            plant("README.md");
            assertThatThrownBy(() -> out.write(files("measured", "README.md", "results.json")))
                    .isInstanceOf(RunFailedException.class)
                    .hasMessageContaining("this run's files are in");
        }
        assertThat(dir.resolve("README.md")).hasContent("mine");
        assertThat(names())
                .filteredOn(name -> name.endsWith("/results.json"))
                .singleElement()
                .satisfies(name -> assertThat(dir.resolve(name)).hasContent("measured"));
    }

    @Test
    void commandsThatShareADirectoryKeepEachOthersFiles() throws IOException {
        write(COMPARE, "compare", "README.md", "charts/a.png");
        write(new FileClaim("other", List.of("other.csv", "other/*.png")), "other", "other.csv", "other/a.png");
        assertThatThrownBy(() -> write(new FileClaim("third", List.of("README.md")), "third", "README.md"))
                .isInstanceOf(BadInputException.class);
        write(COMPARE, "again", "README.md");
        assertThat(names()).contains("other.csv", "other/a.png").doesNotContain("charts/a.png");
    }

    @Test
    void aNarrowerClaimStillRemembersTheFilesLeftOut() {
        write(COMPARE, "old", "results.json", "README.md");
        write(COMPARE.without("results.json"), "redrawn", "README.md");
        assertThat(dir.resolve("results.json")).hasContent("old");
        write(COMPARE, "new", "results.json");
        assertThat(dir.resolve("results.json")).hasContent("new");
    }

    @Test
    void writesNothingOutsideItsClaim() {
        assertThatThrownBy(() -> write(COMPARE, "x", "charts/../x.png")).isInstanceOf(IllegalArgumentException.class);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anotherProcessKeepsItOnlyWhileItLives(boolean killed) throws Exception {
        write(COMPARE, "old", "README.md");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process holder = new ProcessBuilder(
                        java, "-cp", System.getProperty("java.class.path"), Holder.class.getName(), dir.toString())
                .start();
        try {
            assertThat(holder.inputReader(UTF_8).readLine()).isEqualTo("open");
            assertFails(dir, "another idlebench is writing here");
            assertThat(
                            killed
                                    ? holder.toHandle().destroyForcibly()
                                    : holder.toHandle().destroy())
                    .isTrue();
            holder.waitFor();
        } finally {
            holder.destroyForcibly();
        }
        assertThat(dir.resolve("README.md")).hasContent("old");
        assertThat(names().contains(".idlebench.lock")).isEqualTo(killed);
        write(COMPARE, "new", "README.md");
        assertThat(names()).containsExactlyInAnyOrder(MANIFEST, "README.md");
    }

    /** Holds a directory until it is stopped. */
    static final class Holder {
        private Holder() {}

        public static void main(String[] args) throws IOException {
            OutputDirectory.open(Path.of(args[0]), COMPARE);
            System.out.println("open");
            System.in.readAllBytes();
        }
    }

    private void write(FileClaim claim, String content, String... names) {
        try (OutputDirectory out = OutputDirectory.open(dir, claim)) {
            out.write(files(content, names));
        }
    }

    private static Map<String, byte[]> files(String content, String... names) {
        return Arrays.stream(names).collect(toMap(name -> name, name -> content.getBytes(UTF_8)));
    }

    private void plant(String name) throws IOException {
        Files.createDirectories(dir.resolve(name).getParent());
        Files.writeString(dir.resolve(name), "mine");
    }

    private List<String> names() throws IOException {
        try (Stream<Path> paths = Files.walk(dir)) {
            return paths.skip(1)
                    .map(path -> dir.relativize(path).toString())
                    .sorted()
                    .toList();
        }
    }

    private static void assertFails(Path path, String message) {
        assertThatThrownBy(() -> OutputDirectory.open(path, COMPARE))
                .isInstanceOf(RunFailedException.class)
                .hasMessageContaining(message);
    }

    private static void assertRefused(Path path, String message) {
        assertThatThrownBy(() -> OutputDirectory.open(path, COMPARE))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }
}
