package dev.idlebench.examples;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The Java in the docs is quoted from this module, indentation aside. A line {@code // ...} stands for a cut. */
final class SnippetsTest {
    private static final Pattern JAVA_BLOCK = Pattern.compile("(?s)```java\\R(.*?)```");

    @Test
    void theLibraryPageQuotesTestedCode() throws IOException {
        assertQuotes(Files.readString(Path.of("../docs/library.md")), Path.of("src"));
    }

    @Test
    void theReadmeQuotesTheSelectorExample() throws IOException {
        String readme = Files.readString(Path.of("../README.md"));
        int start = readme.indexOf("## In your server");

        assertQuotes(
                readme.substring(start, readme.indexOf("\n## ", start)),
                Path.of("src/main/java/dev/idlebench/examples/SelectorServer.java"));
    }

    private static void assertQuotes(String page, Path root) throws IOException {
        List<String> sources = new ArrayList<>();
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".java")).toList()) {
                sources.add(unindented(Files.readString(file)));
            }
        }
        List<String> blocks =
                JAVA_BLOCK.matcher(page).results().map(block -> block.group(1)).toList();

        assertThat(blocks).isNotEmpty();
        for (String block : blocks) {
            assertThat(sources.stream().anyMatch(source -> quotes(block, source)))
                    .as("%s holds these lines, in this order:%n%s", root, block)
                    .isTrue();
        }
    }

    private static boolean quotes(String block, String source) {
        int from = 0;
        for (String piece : block.split("(?m)^\\s*// \\.\\.\\.$", -1)) {
            from = source.indexOf(unindented(piece), from);
            if (from < 0) {
                return false;
            }
        }
        return true;
    }

    /** Has a line break at each end, so that only whole lines match. */
    private static String unindented(String code) {
        return code.lines().map(String::strip).filter(line -> !line.isEmpty()).collect(joining("\n", "\n", "\n"));
    }
}
