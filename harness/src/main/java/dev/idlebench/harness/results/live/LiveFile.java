package dev.idlebench.harness.results.live;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.idlebench.harness.input.BadInputException;
import dev.idlebench.harness.output.FileClaim;
import dev.idlebench.harness.results.ResultsFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Reads and writes {@code live.json}. */
public final class LiveFile {
    public static final String NAME = "live.json";

    /** Some names are also those of compare's report. Each command refuses a directory that holds the other's. */
    public static final FileClaim CLAIM =
            new FileClaim("live", List.of(NAME, "summary.csv", "README.md", "report.html", "charts/*.png"));

    private static final int PERCENTILES = 101;

    private LiveFile() {}

    public static boolean isIn(Path dir) {
        return Files.isRegularFile(dir.resolve(NAME));
    }

    public static byte[] bytes(LiveResults results) {
        try {
            return ResultsFile.JSON.writeValueAsBytes(results);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static LiveResults read(Path dir) {
        Path file = dir.resolve(NAME);
        String damaged = file + ": is cut short or lacks measurements; restore the file or run live again";
        try {
            JsonNode tree = ResultsFile.JSON.readTree(Files.readAllBytes(file));
            int version = tree.path("formatVersion").asInt();
            if (version > LiveResults.FORMAT_VERSION) {
                throw new BadInputException(file + ": has the newer format " + version + "; use a newer idlebench");
            }
            LiveResults results = version < 1 ? null : ResultsFile.JSON.treeToValue(tree, LiveResults.class);
            if (results == null || !isWhole(results)) {
                throw new BadInputException(damaged);
            }
            return results;
        } catch (JsonProcessingException e) {
            throw new BadInputException(damaged, e);
        } catch (IOException e) {
            throw new BadInputException(file + ": cannot be read; check its permissions", e);
        }
    }

    private static boolean isWhole(LiveResults results) {
        return results.traffic().spanNanos() > 0
                && results.cells().stream()
                        .allMatch(cell ->
                                cell.measurement() == null ? cell.reason() != null : isWhole(cell.measurement()));
    }

    private static boolean isWhole(LiveCell.Measurement measurement) {
        LiveCell.Client client = measurement.client();
        return Stream.of(client.echoPercentileNanos(), client.lagPercentileNanos())
                        .allMatch(percentiles -> percentiles.isEmpty() || percentiles.size() == PERCENTILES)
                && Stream.concat(Stream.of(client.evictions()), Stream.ofNullable(measurement.predicted()))
                        .allMatch(seen -> seen.errorPercentileNanos().size() == (seen.count() == 0 ? 0 : PERCENTILES));
    }
}
