package dev.idlebench.harness.results;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idlebench.harness.input.BadInputException;
import dev.idlebench.harness.results.compare.CompareResults;
import dev.idlebench.harness.results.live.LiveResults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class ResultsFileTest {
    @TempDir
    Path dir;

    @Test
    void readsWhatItWrote() throws IOException {
        Files.write(dir.resolve("results.json"), CompareResults.FILE.bytes(Samples.everyKind()));
        assertThat(CompareResults.FILE.read(dir)).isEqualTo(Samples.everyKind());
    }

    /** The fixtures stand for files that users have kept: never write them anew. */
    @Test
    void opensFilesOfFormatOneWhole() throws Exception {
        assertOpensWhole(CompareResults.FILE, "format-1/");
        assertOpensWhole(LiveResults.FILE, "format-1/");
    }

    private <T> void assertOpensWhole(ResultsFile<T> file, String folder) throws Exception {
        Path saved = Path.of(getClass().getResource(folder + file.name()).toURI());

        byte[] understood = file.bytes(file.read(saved.getParent()));

        assertThat(ResultsFile.JSON.readTree(understood)).isEqualTo(ResultsFile.JSON.readTree(saved.toFile()));
    }

    @Test
    void namesAMissingFile() {
        assertThatThrownBy(() -> CompareResults.FILE.read(dir))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("not a directory with a results.json");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    ^.*$                         | ''                    | no formatVersion
                    ^.*$                         | null                  | no formatVersion
                    .{40}$                       | ''                    | cut short
                    $                            | x                     | not JSON
                    "formatVersion":1            | "formatVersion":2     | use a newer idlebench
                    "groups":.*                  | "groups":[]}          | it has no groups
                    "cells":.*                   | "cells":[]}]}         | groups/0/cells is empty
                    "tickNanos":100000000        | "tickNanos":0         | groups/0/tickNanos is not positive
                    "forks":3                    | "forks":0             | run/forks is not positive
                    "connections":10000          | "connections":-1      | groups/0/traffic has a figure out of range
                    "events":1000000             | "events":0            | groups/0/traffic has a figure out of range
                    "spanNanos":                 | "spanNanos":-         | groups/0/traffic has a figure out of range
                    "typicalTimeoutNanos":       | "typicalTimeoutNanos":- | groups/0/traffic has a figure out of range
                    "seed":42,                   | ''                    | run/seed is missing
                    "driver":"deadline"          | "driver":null         | groups/0/driver is missing
                    "cells":.                    | "cells":[null,        | groups/0/cells/0 is missing
                    "status":"ok"                | "status":"fine"       | groups/0/cells/0/status is missing or wrong
                    "cost"                       | "price"               | groups/0/cells/0 lacks measurements
                    150.0,450.0                  | 0.0,450.0             | groups/0/cells/0 lacks measurements
                    -100000000,                  | ''                    | groups/0/cells/0 lacks measurements
                    "leastNanosPerEvent"         | "least"               | groups/0/cells/2 lacks measurements
                    """)
    void saysInOneLineWhatIsWrong(String pattern, String damage, String message) throws IOException {
        String json = new String(CompareResults.FILE.bytes(Samples.everyKind()), UTF_8);
        Files.writeString(dir.resolve("results.json"), json.replaceFirst(pattern, damage));
        assertThatThrownBy(() -> CompareResults.FILE.read(dir))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith(dir.resolve("results.json") + ": ")
                .hasMessageContaining(message)
                .hasMessageNotContaining("\n");
    }
}
