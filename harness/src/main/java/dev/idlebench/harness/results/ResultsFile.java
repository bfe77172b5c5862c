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
import dev.idlebench.harness.input.RunFailedException;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes the JSON in which a command keeps what it measured.
 *
 * @param name the file's name in a report's directory
 * @param formatVersion the newest that can be read
 * @param check calls {@link #require} for all that a report relies on
 */
public record ResultsFile<T>(String name, String command, Class<T> type, int formatVersion, Consumer<T> check) {
    /** Maps records to compact JSON. A component must be present unless it has {@code @JsonSetter(nulls = SET)}. */
    public static final ObjectMapper JSON = JsonMapper.builder()
            .defaultPropertyInclusion(
                    JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS))
            .defaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    public static void require(boolean sound, String fault) {
        if (!sound) {
            throw new BadInputException(fault);
        }
    }

    public byte[] bytes(T results) {
        try {
            return JSON.writeValueAsBytes(results);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    public boolean isIn(Path dir) {
        return Files.isRegularFile(dir.resolve(name));
    }

    /** Returns the file in {@code dir}, which must be there. */
    public Path find(Path dir) {
        if (!isIn(dir)) {
            throw new BadInputException(
                    dir + ": not a directory with a " + name + "; name the --out of a " + command + " run");
        }
        return dir.resolve(name);
    }

    /** The results that a run left in {@code dir}. */
    public T read(Path dir) {
        return readFile(find(dir));
    }

    /** The results in a file of any name. */
    public T readFile(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            JsonNode tree = JSON.readTree(in);
            int version = tree.path("formatVersion").asInt();
            if (version > formatVersion) {
                throw new BadInputException(file + ": has format " + version + " and this idlebench reads format "
                        + formatVersion + "; use a newer idlebench");
            }
            try {
                require(version >= 1, "it has no formatVersion");
                T results = JSON.treeToValue(tree, type);
                check.accept(results);
                return results;
            } catch (BadInputException e) {
                throw damaged(file, e.getMessage());
            }
        } catch (JsonProcessingException | CharConversionException e) {
            throw damaged(file, fault(e));
        } catch (IOException e) {
            throw new RunFailedException(file + ": cannot be read; check its permissions", e);
        }
    }

    private static String fault(IOException e) {
        if (e instanceof JsonMappingException mapping && !mapping.getPath().isEmpty()) {
            return mapping.getPath().stream()
                            .map(step -> step.getFieldName() == null ? "" + step.getIndex() : step.getFieldName())
                            .collect(Collectors.joining("/"))
                    + " is missing or wrong";
        }
        return "it is cut short or not JSON";
    }

    private BadInputException damaged(Path file, @Nullable String fault) {
        return new BadInputException(file + ": " + fault + "; restore the file or run " + command + " again");
    }
}
