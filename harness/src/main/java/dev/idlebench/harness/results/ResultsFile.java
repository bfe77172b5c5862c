package dev.idlebench.harness.results;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.idlebench.harness.input.BadInputException;
import dev.idlebench.harness.results.compare.Cell;
import dev.idlebench.harness.results.compare.CompareResults;
import dev.idlebench.harness.results.compare.Cost;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** Reads and writes {@code results.json}. */
public final class ResultsFile {
    public static final String NAME = "results.json";

    /** Maps records to compact JSON. A component must be present unless it has {@code @JsonSetter(nulls = SET)}. */
    public static final ObjectMapper JSON = JsonMapper.builder()
            .defaultPropertyInclusion(
                    JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS))
            .defaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private static final int PERCENTILES = 101;

    private ResultsFile() {}

    public static byte[] bytes(CompareResults results) {
        try {
            return JSON.writeValueAsBytes(results);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The results that a run left in {@code dir}. */
    public static CompareResults read(Path dir) {
        Path file = dir.resolve(NAME);
        if (!Files.isRegularFile(file)) {
            throw new BadInputException(dir + ": not a directory with a " + NAME + "; name the --out of a compare run");
        }
        try (InputStream in = Files.newInputStream(file)) {
            JsonNode tree = JSON.readTree(in);
            int version = tree.path("formatVersion").asInt();
            if (version > CompareResults.FORMAT_VERSION) {
                throw new BadInputException(file + ": has format " + version + " and this idlebench reads format "
                        + CompareResults.FORMAT_VERSION + "; use a newer idlebench");
            }
            if (version < 1) {
                throw damaged(file, "it has no formatVersion");
            }
            CompareResults results = JSON.treeToValue(tree, CompareResults.class);
            requireWhole(file, results);
            return results;
        } catch (JsonProcessingException e) {
            throw damaged(file, fault(e));
        } catch (IOException e) {
            throw new BadInputException(file + ": cannot be read; check its permissions and that it is JSON", e);
        }
    }

    private static String fault(JsonProcessingException e) {
        if (e instanceof JsonMappingException mapping && !mapping.getPath().isEmpty()) {
            return mapping.getPath().stream()
                            .map(step -> step.getFieldName() == null ? "" + step.getIndex() : step.getFieldName())
                            .collect(Collectors.joining("/"))
                    + " is missing or wrong";
        }
        return "it is cut short or not JSON";
    }

    private static void requireWhole(Path file, CompareResults results) {
        for (int g = 0; g < results.groups().size(); g++) {
            List<Cell> cells = results.groups().get(g).cells();
            for (int c = 0; c < cells.size(); c++) {
                if (!isWhole(cells.get(c))) {
                    throw damaged(file, "groups/" + g + "/cells/" + c + " lacks measurements");
                }
            }
        }
    }

    private static boolean isWhole(Cell cell) {
        return switch (cell.status()) {
            case FAILED -> true;
            case TOO_SLOW -> isCost(cell.leastNanosPerEvent() == null ? 0 : cell.leastNanosPerEvent());
            case OK ->
                cell.cost() != null
                        && isWhole(cell.cost())
                        && cell.memory() != null
                        && (cell.evictions() == null || isWhole(cell.evictions()));
        };
    }

    private static boolean isWhole(Cost cost) {
        return !cost.nanosPerEvent().isEmpty()
                && cost.nanosPerEvent().stream()
                        .allMatch(fork -> !fork.isEmpty() && fork.stream().allMatch(ResultsFile::isCost));
    }

    private static boolean isWhole(Evictions evictions) {
        return evictions.errorPercentileNanos().size() == (evictions.count() == 0 ? 0 : PERCENTILES);
    }

    private static boolean isCost(double nanos) {
        return nanos > 0 && Double.isFinite(nanos);
    }

    private static BadInputException damaged(Path file, String fault) {
        return new BadInputException(file + ": " + fault + "; restore the file or run compare again");
    }
}
